package dev.tributary.binding;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.outline.Outline;
import dev.tributary.plan.BaseFolder;
import dev.tributary.plan.Binder;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Glob;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.commit.LongTransaction;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The files that the tasks validated so far will write. What is on disk in their place is missing, or left from an
 * earlier run, so it tells a later task nothing.
 */
public final class PlannedFiles implements Session.Shared {
    private final Map<Path, Plan> plans = new LinkedHashMap<>();

    /**
     * @param content what the writer knows of it, such as its columns
     * @param heldBy the transaction that is sure to keep it hidden
     */
    record Plan(
            String writer,
            @Nullable Object content,
            @Nullable LongTransaction heldBy) {}

    static PlannedFiles of(Binder binder) {
        return binder.environment().session().share(PlannedFiles.class, PlannedFiles.class, PlannedFiles::new);
    }

    /** A path that is not known yet may be any of the files that fit the rest of it. */
    void add(FilePath path, @Nullable Object content, Binder writer) {
        String who = "the " + writer.label() + " at " + writer.position();
        BaseFolder folder = writer.environment().folder();
        if (path.isKnown()) {
            boolean isSure = ElementBinder.of(writer).outline().path().stream().noneMatch(Outline::isConditional);
            plans.put(
                    FilePath.identity(folder.resolve(path)),
                    new Plan(who, content, isSure ? writer.transaction() : null));
            return;
        }
        for (Path file : Glob.candidates(path, folder)) {
            plans.put(FilePath.identity(file), new Plan(who, null, null));
        }
    }

    /** The plan of the first of these files that has one. A reader of a file that its transaction hides is refused. */
    static @Nullable Plan find(FilePath path, Supplier<Predicate<Path>> files, Binder reader) {
        LongTransaction transaction = reader.transaction();
        if (!path.isKnown() || (reader.isRunning() && transaction == null)) {
            return null;
        }
        Predicate<Path> isRead = files.get();
        if (transaction != null && transaction.heldFiles().stream().anyMatch(isRead)) {
            throw hidden(path, "an earlier data flow");
        }
        Plan first = null;
        for (Map.Entry<Path, Plan> entry : (reader.isRunning() ? Map.<Path, Plan>of() : of(reader).plans).entrySet()) {
            Plan plan = entry.getValue();
            if (isRead.test(entry.getKey())) {
                if (transaction != null && transaction.equals(plan.heldBy)) {
                    throw hidden(path, plan.writer);
                }
                first = first == null ? plan : first;
            }
        }
        return first;
    }

    private static Mistake hidden(FilePath path, String writer) {
        return new Mistake(
                path + " names a file that " + writer
                        + " writes in the same transaction, and which appears only at the commit. Write it before the sequence, read it after, or pass the rows through a table.");
    }

    @Override
    public void close() {
        plans.clear();
    }
}
