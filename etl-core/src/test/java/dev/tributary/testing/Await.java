package dev.tributary.testing;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waiting for a condition. The bound only ends a test that has gone wrong, so no machine is too slow for it. */
public final class Await {
    public static final Duration PATIENCE = Duration.ofMinutes(3);

    private Await() {}

    public static void until(String what, Callable<Boolean> condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            while (!condition.call()) {
                if (System.nanoTime() - deadline > 0) {
                    throw new AssertionError("Waited in vain until " + what);
                }
                Thread.sleep(5);
            }
        } catch (Exception failure) {
            throw new AssertionError("Could not wait until " + what, failure);
        }
    }
}
