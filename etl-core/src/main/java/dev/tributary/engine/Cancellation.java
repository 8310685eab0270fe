package dev.tributary.engine;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Lets Ctrl-C end a run in good order: it is interrupted, and the JVM waits a little for it to roll back. */
public final class Cancellation {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private Cancellation() {}

    public static Outcome onShutdown(Supplier<Outcome> work) {
        Thread running = Thread.currentThread();
        CountDownLatch ended = new CountDownLatch(1);
        Thread hook = new Thread(() -> cancel(running, ended), "etl-cancel");
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            return work.get();
        } finally {
            ended.countDown();
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException shuttingDown) {
                // The hook is running, and has just been let go.
            }
        }
    }

    private static void cancel(Thread running, CountDownLatch ended) {
        running.interrupt();
        try {
            ended.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }
}
