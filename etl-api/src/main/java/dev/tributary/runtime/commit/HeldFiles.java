package dev.tributary.runtime.commit;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files that the data flows of a {@link LongTransaction} have finished, with the versions that it may go back to. */
final class HeldFiles {
    /** By target, with the latest version first. */
    private final Map<Path, Deque<Version>> versions = new LinkedHashMap<>();
    /** For each depth, the targets that have a version of that depth. */
    private final Map<Integer, Set<Path>> changed = new LinkedHashMap<>();

    private record Version(StagedFile file, int depth) {}

    Set<Path> targets() {
        return Collections.unmodifiableSet(versions.keySet());
    }

    @Nullable
    StagedFile latest(Path target) {
        Deque<Version> all = versions.get(target);
        return all == null ? null : all.getFirst().file;
    }

    void hold(Path target, StagedFile file, int depth) {
        Deque<Version> all = versions.computeIfAbsent(target, absent -> new ArrayDeque<>());
        if (!all.isEmpty() && all.getFirst().depth == depth) {
            all.pop().file.giveWayTo(file, all.isEmpty() ? null : all.getFirst().file);
        }
        all.push(new Version(file, depth));
        changed.computeIfAbsent(depth, absent -> new HashSet<>()).add(target);
    }

    void keep(int depth) {
        for (Path target : takeChanged(depth)) {
            hold(target, java.util.Objects.requireNonNull(versions.get(target)).pop().file, depth - 1);
        }
    }

    void undo(int depth) {
        for (Path target : takeChanged(depth)) {
            Deque<Version> all = java.util.Objects.requireNonNull(versions.get(target));
            all.pop().file.discard(all.isEmpty() ? null : all.getFirst().file);
            if (all.isEmpty()) {
                versions.remove(target);
            }
        }
    }

    /** Every part has ended by now, so each file has one version. */
    void handTo(Transaction whole) {
        versions.forEach((target, all) -> whole.enlist(target, StagedFile.class, all.getFirst().file::release));
    }

    private Set<Path> takeChanged(int depth) {
        Set<Path> targets = changed.remove(depth);
        return targets == null ? Set.of() : targets;
    }
}
