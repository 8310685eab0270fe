package dev.tributary.bench;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A failure that its message explains in full: a bad option, a process that failed, or outputs that differ. */
public final class BenchmarkException extends RuntimeException {
    @SuppressWarnings("AnnotateFormatMethod")
    public BenchmarkException(String format, @Nullable Object... arguments) {
        super(String.format(Locale.ROOT, format, arguments));
    }
}
