package dev.tributary.component.source;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Glob;
import dev.tributary.runtime.Completion;
import dev.tributary.runtime.commit.FileState;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The files of a source, one after another. It knows how far they have been read, and that none changed meanwhile. */
public final class SourceFiles {
    private final Iterator<Glob.Match> files;
    private final long total;
    private long finished;
    private @Nullable Open open;
    private LongSupplier bytesRead = () -> 0;

    private record Open(Glob.Match match, FileState state) {}

    public SourceFiles(List<Glob.Match> matches) {
        files = matches.iterator();
        total = matches.stream()
                .mapToLong(match -> Math.max(0, FileState.of(match.file()).size()))
                .sum();
    }

    /** Ends the file before, and gives the one to open; null after the last. */
    public Glob.@Nullable Match next() {
        requireSteady();
        finished += bytesRead.getAsLong();
        bytesRead = () -> 0;
        Glob.Match next = files.hasNext() ? files.next() : null;
        open = next == null ? null : new Open(next, FileState.of(next.file()));
        return next;
    }

    /** {@code soFar} gives the bytes read of the file that has just been opened. */
    public void count(LongSupplier soFar) {
        bytesRead = soFar;
    }

    /** Does a step of the reading. Where data is bad in a file that has changed, the change is the cause to report. */
    public boolean read(BooleanSupplier step) {
        try {
            return step.getAsBoolean();
        } catch (RunFailure failure) {
            if (failure.kind() == RunFailure.Kind.DATA) {
                requireSteady();
            }
            throw failure;
        }
    }

    /** Null for a pipe, which has no size. */
    public @Nullable Completion share() {
        return total == 0 ? null : new Completion(finished + bytesRead.getAsLong(), total);
    }

    private void requireSteady() {
        if (open != null) {
            open.state.requireSteady(open.match.file(), open.match.shown(), bytesRead.getAsLong());
        }
    }
}
