package dev.tributary.binding;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.outline.Outline;
import dev.tributary.plan.BaseFolder;
import dev.tributary.plan.Binder;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Glob;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.commit.LongTransaction;
import dev.tributary.spec.Expanded;
import dev.tributary.storage.StoredFile;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The files that the tasks validated so far will write. What is on disk in their place is missing, or left from an
 * earlier run, so it tells a later task nothing.
 */
final class PlannedFiles implements Session.Shared {
    private final Map<String, Plan> plans = new LinkedHashMap<>();

    /**
     * @param content what the writer knows of it, such as its columns
     * @param heldBy the transaction that is sure to keep it hidden
     */
    private record Plan(
            String writer,
            @Nullable Object content,
            @Nullable LongTransaction heldBy) {}

    private static PlannedFiles of(Binder binder) {
        return binder.environment().session().share(PlannedFiles.class, PlannedFiles.class, PlannedFiles::new);
    }

    /** A path that is not known yet may be any of the files that fit the rest of it. */
    static void willWrite(FilePath path, @Nullable Object content, Binder writer) {
        if (writer.isRunning()) {
            return;
        }
        String who = "the " + writer.label() + " at " + writer.position();
        if (path.isKnown()) {
            boolean isSure = ElementBinder.of(writer).outline().path().stream().noneMatch(Outline::isConditional);
            StoredFile file = writer.environment().folder().locate(path);
            of(writer).plans.put(file.identity(), new Plan(who, content, isSure ? writer.transaction() : null));
            return;
        }
        FilePath any = new FilePath(Expanded.of(path.toString().replaceAll("(\\$\\{[^}]*})+", "*")));
        try {
            for (StoredFile file : new Glob(any, writer.environment().folder()).find()) {
                of(writer).plans.put(file.identity(), new Plan(who, null, null));
            }
        } catch (RunFailure unreadable) {
            // Then no later task can look at them, either.
        }
    }

    /** With {@code toInspect}, a file that an earlier task will write leaves the reader unchecked. */
    static StoredFile locate(FilePath path, boolean toInspect, Binder reader) {
        Plan plan = planOf(path, reader);
        if (toInspect && plan != null) {
            throw Glob.notWrittenYet(path.text(), plan.writer);
        }
        return reader.environment().folder().locate(path);
    }

    static <T> @Nullable T promised(FilePath path, Class<T> kind, Binder reader) {
        Plan plan = planOf(path, reader);
        return plan != null && kind.isInstance(plan.content) ? kind.cast(plan.content) : null;
    }

    static Glob glob(FilePath path, Binder reader) {
        BaseFolder folder = reader.environment().folder();
        Plan plan = planOf(path, new Glob(path, folder)::asIdentityTest, reader);
        return new Glob(path, folder, plan == null ? null : plan.writer);
    }

    private static @Nullable Plan planOf(FilePath path, Binder reader) {
        return planOf(path, () -> reader.environment().folder().locate(path).identity()::equals, reader);
    }

    /** The plan of the first of these files that has one. A reader of a file that its transaction hides is refused. */
    private static @Nullable Plan planOf(FilePath path, Supplier<Predicate<String>> files, Binder reader) {
        LongTransaction transaction = reader.transaction();
        if (!path.isKnown() || (reader.isRunning() && transaction == null)) {
            return null;
        }
        Predicate<String> isRead = files.get();
        if (transaction != null && transaction.holds(isRead)) {
            throw hidden(path, "an earlier data flow");
        }
        Plan first = null;
        for (Map.Entry<String, Plan> entry :
                (reader.isRunning() ? Map.<String, Plan>of() : of(reader).plans).entrySet()) {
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
