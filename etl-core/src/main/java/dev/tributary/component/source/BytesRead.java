package dev.tributary.component.source;

import dev.tributary.plan.Glob;
import dev.tributary.runtime.Share;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** How far a source has come through its files. */
public final class BytesRead {
    private final long total;
    private long finished;
    private LongSupplier current = () -> 0;

    public BytesRead(List<Glob.Match> files) {
        total = files.stream()
                .mapToLong(match -> match.file().toFile().length())
                .sum();
    }

    /** {@code soFar} gives the bytes read of the file that has just been opened. */
    public void nextFile(LongSupplier soFar) {
        finished += current.getAsLong();
        current = soFar;
    }

    /** Null for a pipe, which has no size. */
    public @Nullable Share share() {
        return total == 0 ? null : new Share(finished + current.getAsLong(), total);
    }
}
