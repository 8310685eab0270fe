package dev.tributary.testing;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waiting for a condition. The bound only ends a test that has gone wrong, so no machine is too slow for it. */
public final class Await {
    public static final Duration PATIENCE = Duration.ofMinutes(3);

    private Await() {}

    public static void until(String what, Callable<Boolean> condition) {
        long left = PATIENCE.toNanos();
        try {
            for (long before = System.nanoTime(); !condition.call(); ) {
                Thread.sleep(5);
                long now = System.nanoTime();
                // Time for which the whole process stood still does not count.
                left -= Math.min(now - before, Duration.ofSeconds(1).toNanos());
                before = now;
                if (left < 0) {
                    throw new AssertionError("Waited in vain until " + what);
                }
            }
        } catch (Exception failure) {
            throw new AssertionError("Could not wait until " + what, failure);
        }
    }
}
