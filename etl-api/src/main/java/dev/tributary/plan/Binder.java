package dev.tributary.plan;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Problems;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.commit.LongTransaction;
import dev.tributary.spec.Declaration;
import dev.tributary.spec.Element;
import dev.tributary.spec.RecordBinder;
import dev.tributary.spec.XmlElement;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an element can ask while it is bound, and where it reports what is wrong with it. */
public class Binder {
    /** Why an element is being bound. */
    public enum Purpose {
        VALIDATE,
        /** Validation that may also ask servers. */
        CONNECT,
        RUN
    }

    /** Ends the binding of an element that depends on one whose trouble has been reported. */
    static final class Abandoned extends RuntimeException {
        Abandoned() {
            super(null, null, false, false);
        }
    }

    private final XmlElement element;
    private final Environment environment;
    private final Scope scope;
    private final Problems problems;
    private final Purpose purpose;
    private final Bookmark bookmark;
    private final @Nullable LongTransaction transaction;
    /** The sources above it that declare no columns, and so give those that a file or a server happens to have. */
    List<XmlElement> undeclaredSources = List.of();

    /** The binder of a package's root, whose outline this is. */
    public Binder(Outline outline, Environment environment, Scope scope, Problems problems, Purpose purpose) {
        this(outline.element(), new Bookmark(null, outline, scope), environment, scope, problems, purpose, null);
    }

    private Binder(
            XmlElement element,
            Bookmark bookmark,
            Environment environment,
            Scope scope,
            Problems problems,
            Purpose purpose,
            @Nullable LongTransaction transaction) {
        this.transaction = transaction;
        this.element = element;
        this.bookmark = bookmark;
        this.environment = environment;
        this.scope = scope;
        this.problems = problems;
        this.purpose = purpose;
    }

    Binder(XmlElement element, Binder parent) {
        this(
                element,
                parent.bookmark,
                parent.environment,
                parent.scope,
                parent.problems,
                parent.purpose,
                parent.transaction);
        undeclaredSources = parent.undeclaredSources;
    }

    /** The binder of a child element. */
    public Binder at(XmlElement child) {
        return new Binder(child, this);
    }

    /** The binder of a task within this one. It has a scope of its own, and in a run its problems are its own too. */
    public Binder forTask(XmlElement task) {
        Bookmark own = bookmark.inside(outline().child(task), scope::inner);
        return new Binder(
                task, own, environment, own.scope, isRunning() ? new Problems() : problems, purpose, transaction);
    }

    /** The binder of the root of a package that this task calls. */
    public Binder forPackage(XmlElement root, Scope own) {
        return new Binder(
                root,
                bookmark.inside(outline().child(root), () -> own),
                environment,
                own,
                problems,
                purpose,
                transaction);
    }

    /** The binder for what this task does inside a transaction. */
    public Binder within(LongTransaction open) {
        return new Binder(element, bookmark, environment, scope, problems, purpose, open);
    }

    /** A binder that gives the variables as they are now, whatever a parallel task sets. */
    public Binder pinned() {
        return new Binder(element, bookmark, environment, scope.pinned(), problems, purpose, transaction);
    }

    /** The transaction of the sequence that this element is in. At validation nothing runs in it. */
    public @Nullable LongTransaction transaction() {
        return transaction;
    }

    /** The place, in the outline of the run, of the task that this element is or is part of. */
    public Outline outline() {
        return bookmark.outline;
    }

    /** How far that task has got. */
    public Bookmark bookmark() {
        return bookmark;
    }

    public Problems problems() {
        return problems;
    }

    public Position position() {
        return element.position();
    }

    public String label() {
        return element.label();
    }

    public Environment environment() {
        return environment;
    }

    public Scope scope() {
        return scope;
    }

    /** True only while validating with {@code --connect}. */
    public boolean mayConnect() {
        return purpose == Purpose.CONNECT;
    }

    /** True when the element is about to run, so that every value is known. */
    public boolean isRunning() {
        return purpose == Purpose.RUN;
    }

    /** False on the embedded engine, which asks for no {@link Distribution}. */
    public boolean mayBeSpread() {
        return environment.backend() != null;
    }

    /** Reports a mistake and lets binding go on. */
    public void error(String message) {
        error(position(), label() + ": " + message);
    }

    /** Reports a mistake in a child element. */
    public void error(Position position, String message) {
        problems.error(position, message);
    }

    /** Reports a mistake, and blames the data if a changed header may have caused it. */
    public void error(Mistake mistake) {
        for (String message : mistake.messages()) {
            if (mistake.isAboutColumns() && !undeclaredSources.isEmpty()) {
                DataFaults.report(label() + ": " + message, this);
            } else {
                error(message);
            }
        }
    }

    public void warning(String message) {
        problems.warning(position(), label() + ": " + message);
    }

    /** Says what validation could not look at. */
    public void unchecked(String what) {
        problems.unchecked(position(), label() + ": " + what);
    }

    /** The same for "table Orders" or the like, which {@code --connect} would look at. */
    public void unasked(String subject) {
        problems.unasked(position(), subject);
    }

    /** Null, after reporting why, if the work cannot be done. It lets independent mistakes all be found. */
    public <T> @Nullable T attempt(Supplier<T> work) {
        try {
            return work.get();
        } catch (Mistake mistake) {
            error(mistake);
        } catch (Abandoned reported) {
            return null;
        } catch (RunFailure failure) {
            if (isRunning()) {
                throw failure.orAt(position(), label());
            }
            problems.unchecked(position(), label() + " and what depends on it: " + failure.getMessage());
        }
        return null;
    }

    /** Unwraps the result of {@link #attempt}, or ends the binding without another message. */
    public <T> T require(@Nullable T attempted) {
        if (attempted == null) {
            throw new Abandoned();
        }
        return attempted;
    }

    /** The record of a child element, with variables as they are now; null after reporting why there is none. */
    public <T> @Nullable T recordOf(Declaration<T> declaration) {
        return environment.harness().recordOf(declaration, this);
    }

    public RecordBinder records() {
        return new RecordBinder(environment.catalog(), scope, problems);
    }

    public <T extends Connection> T connection(String name, Class<T> kind) {
        Declaration<Connection> declared = scope.connection(name);
        if (!kind.isAssignableFrom(require(declared.type()))) {
            throw new Mistake("\"" + name + "\" is a " + declared.element().name() + ". Name a "
                    + kind.getAnnotation(Element.class).value() + ".");
        }
        environment.harness().admit(declared, this);
        return kind.cast(require(recordOf(declared)));
    }

    /** The file that a path names. */
    public Path resolve(FilePath path) {
        planOf(path);
        return environment.folder().resolve(path);
    }

    /** The same, for a file to read while binding. One that an earlier task will write leaves the element unchecked. */
    public Path resolveToInspect(FilePath path) {
        PlannedFiles.Plan plan = planOf(path);
        if (plan != null) {
            throw Glob.notWrittenYet(path.text(), plan.writer());
        }
        return environment.folder().resolve(path);
    }

    /** At validation, what the earlier task that will write a file has said of it. */
    public <T> @Nullable T promised(FilePath path, Class<T> kind) {
        PlannedFiles.Plan plan = planOf(path);
        return plan != null && kind.isInstance(plan.content()) ? kind.cast(plan.content()) : null;
    }

    /** The files that a path with wildcards names, under the rule of {@link #resolveToInspect}. */
    public Glob glob(FilePath path) {
        Glob glob = new Glob(path, environment.folder(), null);
        PlannedFiles.Plan plan = PlannedFiles.find(path, glob::asTest, this);
        return plan == null ? glob : new Glob(path, environment.folder(), plan.writer());
    }

    /** Tells the validation of later tasks that this one will write a file. */
    public void willWrite(FilePath path) {
        if (!isRunning()) {
            PlannedFiles.of(this).add(path, null, this);
        }
    }

    private PlannedFiles.@Nullable Plan planOf(FilePath path) {
        return PlannedFiles.find(
                path, () -> FilePath.identity(environment.folder().resolve(path))::equals, this);
    }
}
