package dev.tributary.runtime.commit;

import dev.tributary.runtime.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a run knows of the places where it writes, so that a loop's thousandth output costs no more than its first. */
public final class Staging implements Session.Shared {
    /** A file below this size is copied in no time. */
    private static final long WORTH_A_SPARE = 1 << 20;

    private final Set<Path> swept = ConcurrentHashMap.newKeySet();
    private final Map<Path, Appended> appended = new ConcurrentHashMap<>();

    /** A file as this run's last append left it. */
    private record Appended(FileState state, @Nullable Spare spare) {}

    public static Staging of(Session session) {
        return session.share(Staging.class, Staging.class, Staging::new);
    }

    /** Removes what killed runs have left in a folder, the first time that this one writes there. */
    public void sweep(Path folder) {
        if (swept.add(folder)) {
            TemporarySibling.sweep(folder);
        }
    }

    /** The version before the present one, if this run made both by appending. The caller has the file's turn. */
    @Nullable
    Spare takeSpare(Path target) {
        Appended last = appended.get(target);
        if (last == null || last.spare == null) {
            return null;
        }
        appended.put(target, new Appended(last.state, null));
        if (last.state.equals(FileState.of(target))) {
            return last.spare;
        }
        last.spare.delete();
        return null;
    }

    /** Puts a longer version of a file in its place, and keeps the one that it replaces if this run made that. */
    void putAppended(Path staged, Path target) throws IOException {
        Appended last = appended.get(target);
        boolean keepsOld = last != null && last.spare == null && last.state.equals(FileState.of(target));
        Spare spare = keepsOld ? Spare.of(target) : null;
        FileState state = FileState.of(staged);
        try {
            OpenFiles.putInPlace(staged, target);
        } catch (IOException failure) {
            if (spare != null) {
                spare.delete();
            }
            throw failure;
        }
        forget(
                state.size() < WORTH_A_SPARE
                        ? appended.remove(target)
                        : appended.put(target, new Appended(state, spare)));
    }

    private static void forget(@Nullable Appended file) {
        if (file != null && file.spare != null) {
            file.spare.delete();
        }
    }

    @Override
    public void close() {
        appended.values().forEach(Staging::forget);
        appended.clear();
    }
}
