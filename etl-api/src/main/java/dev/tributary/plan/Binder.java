package dev.tributary.plan;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.lineage.DatasetCopy;
import dev.tributary.runtime.commit.LongTransaction;
import dev.tributary.runtime.commit.Transaction;
import dev.tributary.spec.Element;
import dev.tributary.spec.Internal;
import dev.tributary.state.StateKind;
import dev.tributary.state.StateSlot;
import dev.tributary.storage.StoredFile;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What an element can ask while it is bound, and where it reports what is wrong with it. Only the engine implements
 * this. An element may keep its binder for its run, but reports problems to it only while it is bound.
 */
public abstract class Binder {
    @Internal
    protected Binder() {}

    public abstract Position position();

    /** What a message calls the element: {@code sort "by-dept"}, or {@code sort}. */
    public abstract String label();

    /** The binder of a child element, so that its mistakes are reported at its own place. */
    public abstract Binder at(Position position, String element, String name);

    public abstract Environment environment();

    public abstract Scope scope();

    /** The transaction of the sequence that this element is in. At validation nothing runs in it. */
    public abstract @Nullable LongTransaction transaction();

    /** For a task's own writes in a run: within {@link #transaction}, and settled after a kill. The caller closes it. */
    public abstract Transaction begin();

    /**
     * Says that the element remembers something between runs. Call it before anything that may fail to bind.
     *
     * @param reads what it reads as the package names it, such as {@code orders by id}, by which a rename is noticed
     */
    public abstract StateSlot state(StateKind kind, String reads);

    /** Counts rows that a task has committed other than through a data flow, for the log and the history. */
    public void countWritten(long rows) {}

    /** The same for the rows that it has read. */
    public void countRead(long rows) {}

    /** Tells of rows that a task has copied and committed. Only a run that reports lineage calls {@code copy}, at once. */
    public abstract void copied(Supplier<DatasetCopy> copy);

    /** True only while validating with {@code --connect}. */
    public abstract boolean mayConnect();

    /** True when the element is about to run, so that every value is known. */
    public abstract boolean isRunning();

    /** False on the embedded engine, which asks for no {@link Distribution}. */
    public abstract boolean mayBeSpread();

    /** Reports a mistake and lets binding go on. */
    public void error(String message) {
        error(position(), label() + ": " + message);
    }

    /** Reports a mistake in a child element. */
    public abstract void error(Position position, String message);

    /** Reports a mistake, and blames the data if a changed header may have caused it. */
    public abstract void error(Mistake mistake);

    public abstract void warning(String message);

    /** Says what validation could not look at. */
    public abstract void unchecked(String what);

    /** The same for "table Orders" or the like, which {@code --connect} would look at. */
    public abstract void unasked(String subject);

    /** Null, after reporting why, if the work cannot be done. It lets independent mistakes all be found. */
    public abstract <T> @Nullable T attempt(Supplier<T> work);

    /** Unwraps the result of {@link #attempt}, or ends the binding without another message. */
    public abstract <T> T require(@Nullable T attempted);

    /** The connection with that name, with variables as they are now. {@code kind} is marked {@link Element}. */
    public abstract <T extends Connection> T connection(String name, Class<T> kind);

    /** The file that a path names, in whichever storage. */
    public abstract StoredFile locate(FilePath path);

    /** The same, for a file to read while binding. One that an earlier task will write leaves the element unchecked. */
    public abstract StoredFile locateToInspect(FilePath path);

    /** As {@link #locate}, for a library or a program that can open only files of this machine. */
    public Path resolve(FilePath path) {
        locate(path);
        return environment().folder().resolve(path);
    }

    /** The files that a path with wildcards names, under the rule of {@link #locateToInspect}. */
    public abstract Glob glob(FilePath path);

    /** Tells the validation of later tasks that this one will write a file. */
    public abstract void willWrite(FilePath path);

    /** At validation, what the earlier task that will write a file has said of it. */
    public abstract <T> @Nullable T promised(FilePath path, Class<T> kind);
}
