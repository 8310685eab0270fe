package dev.tributary.engine;

import dev.tributary.diagnostic.Wording;
import dev.tributary.problem.Problems;
import dev.tributary.runtime.Limits;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides what a run may use, from what was asked for and what the JVM has. */
final class RunLimits {
    private static final long SMALLEST_BUDGET = 1 << 20;
    private static final int MOST_THREADS = 1024;
    /** Each thread has batches on their way, outside the budget. */
    private static final long HEAP_FOR_A_THREAD = 12 << 20;
    /** For classes and jars. */
    private static final long OWN_HEAP = 10 << 20;

    private RunLimits() {}

    static Limits of(Request request, Problems problems) {
        if (request.limits != null) {
            return request.limits;
        }
        Runtime jvm = Runtime.getRuntime();
        // What is in use now is Maven's own, or garbage; the rest of the heap is for batches on their way.
        long free = Math.max(jvm.maxMemory() / 2, jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory());
        long memory = Math.min(free / 2, free - OWN_HEAP) / request.jobsInProcess;
        if (request.memory != null) {
            memory = Math.min(parseSize(request.memory, problems), free / 3 * 2);
            if (memory == free / 3 * 2) {
                problems.warning(
                        null,
                        "the heap has room for a memory budget of " + (memory >> 20) + " MB, not " + request.memory
                                + ". For more, raise -Xmx (in MAVEN_OPTS for Maven).");
            }
        }
        long fitting = Math.max(1, free / request.jobsInProcess / HEAP_FOR_A_THREAD);
        int threads = Objects.requireNonNullElse(request.threads, (int) Math.min(jvm.availableProcessors(), fitting));
        if (threads < 1 || threads > MOST_THREADS) {
            problems.error(null, "there cannot be " + threads + " threads. Ask for 1 to " + MOST_THREADS + ".");
            threads = 1;
        }
        return Limits.of(
                Math.max(SMALLEST_BUDGET, memory), threads, request.baseDirectory.resolve(request.tempDirectory));
    }

    private static long parseSize(String size, Problems problems) {
        Matcher parts = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?([kmg])(?:i?b)?", Pattern.CASE_INSENSITIVE)
                .matcher(size.strip());
        long bytes = parts.matches()
                ? (long) Math.scalb(
                        Double.parseDouble(parts.group(1)),
                        10 * (1 + "kmg".indexOf(parts.group(2).toLowerCase(Locale.ROOT))))
                : 0;
        if (bytes < SMALLEST_BUDGET) {
            problems.error(
                    null,
                    Wording.quoted(size) + " is not a memory budget. Write it like 256m or 2g, and no less than 1m.");
        }
        return bytes;
    }
}
