package dev.tributary.runtime.commit;

import dev.tributary.runtime.TaskThread;
import dev.tributary.storage.StoredFile;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * One transaction for many tasks: its connections stay open, and its files hidden, until all have ended. For one thread.
 * A connector only enlists a {@link Member}; the sequence that made it calls {@link #run} and {@link #runPart}.
 */
public final class LongTransaction {
    private final Transaction whole = new Transaction();
    private final Set<Member> members = new LinkedHashSet<>();

    private final Map<String, StagedTarget> files = new HashMap<>();
    private int depth;

    /** Something that can undo a part of its work. Parts nest, and are numbered by their depth, from 1. */
    public interface Member extends Resource {
        /** The work done at this depth now belongs to the part round it. Must not throw. */
        void keep(int depth);

        /** Must not throw. One that cannot undo the part refuses all further work. */
        void undo(int depth);
    }

    /** The one member with this key, opened on first use. */
    public <T extends Member> T enlist(Object key, Class<T> type, Supplier<T> open) {
        T member = whole.enlist(key, type, open);
        members.add(member);
        return member;
    }

    /** How many parts the present work is inside. */
    public int depth() {
        return depth;
    }

    /** Whether any file that will appear at the commit passes a test of its {@link StoredFile#identity}. */
    public boolean holds(Predicate<String> identities) {
        return files.entrySet().stream()
                .anyMatch(file -> file.getValue().isWritten() && identities.test(file.getKey()));
    }

    StagedTarget targetFor(StoredFile file) {
        return files.computeIfAbsent(
                file.identity(), identity -> enlist(identity, StagedTarget.class, () -> new StagedTarget(file)));
    }

    /** Commits if the work succeeds, and otherwise rolls back. */
    public void run(Runnable work) {
        try (whole) {
            work.run();
            whole.commit();
        }
    }

    /** If the work fails, it alone is undone. */
    public void runPart(Runnable work) {
        depth++;
        try {
            work.run();
        } catch (RuntimeException | Error failure) {
            endPart(Member::undo);
            throw failure;
        }
        endPart(Member::keep);
    }

    private void endPart(ObjIntConsumer<Member> ending) {
        TaskThread.shield(() -> members.forEach(member -> ending.accept(member, depth)));
        depth--;
    }
}
