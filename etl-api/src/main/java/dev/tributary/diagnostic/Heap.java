package dev.tributary.diagnostic;

import dev.tributary.spec.Internal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Explains an {@link OutOfMemoryError}, which is not always about the heap. */
@Internal
public final class Heap {
    private static final long MEGABYTE = 1 << 20;
    private static final long GIGABYTE = 1 << 30;

    private Heap() {}

    /** Java throws one error object again and again, and {@code try} with a resource then wraps it in another exception. */
    public static @Nullable OutOfMemoryError behind(Throwable thrown) {
        return thrown instanceof OutOfMemoryError full
                ? full
                : thrown.getCause() instanceof OutOfMemoryError wrapped ? wrapped : null;
    }

    /** {@code need} continues "too small for". */
    public static String explain(OutOfMemoryError full, String need) {
        String reason = Objects.requireNonNullElse(full.getMessage(), "heap");
        if (reason.contains("native thread")) {
            return "the system would not start another thread. Run with --threads 1 (-Detl.threads=1 in Maven), or raise its limit on processes.";
        }
        if (reason.contains("Metaspace") || reason.contains("irect buffer")) {
            return "Java ran out of memory outside its heap (" + reason + "). Remove or raise "
                    + (reason.contains("Metaspace") ? "-XX:MaxMetaspaceSize." : "-XX:MaxDirectMemorySize.");
        }
        if (reason.contains("array size") || reason.contains("too large")) {
            return "a value would be larger than the 2 GB that Java holds in one piece, whatever the heap. Make it smaller.";
        }
        // Two gigabytes hold the largest rows that are within our limits. Past that, something else keeps growing.
        long heap = Runtime.getRuntime().maxMemory();
        String larger = "-Xmx" + ((2 * heap - 1) / GIGABYTE + 2) + "g";
        return "the Java heap is too small, at " + megabytes(heap) + ", for " + need + ". Give it more, with java "
                + larger + " -jar etl.jar, or with MAVEN_OPTS=" + larger + " in Maven's environment.";
    }

    public static String megabytes(long bytes) {
        return Wording.number((bytes + MEGABYTE - 1) / MEGABYTE) + " MB";
    }
}
