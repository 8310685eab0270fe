package dev.tributary.task;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.spec.TimeSpan;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Cancelling and timing out. Both interrupt the thread that runs the task. A task with a timeout has a thread of its
 * own, so that its interrupt is never mistaken for that of a timeout further out, or of Ctrl-C.
 */
final class Deadline {
    private volatile @Nullable Throwable thrown;

    private Deadline() {}

    static boolean isCancelled() {
        return Thread.currentThread().isInterrupted();
    }

    static void stopIfCancelled() {
        if (isCancelled()) {
            throw RunFailure.cancelled();
        }
    }

    static void sleep(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw RunFailure.cancelled();
        }
    }

    /** Work that ends well just as its time is up has succeeded. */
    static void run(@Nullable TimeSpan timeout, Runnable work) {
        if (timeout == null) {
            work.run();
            return;
        }
        Deadline deadline = new Deadline();
        Thread task = new Thread(work, "etl-task");
        task.setUncaughtExceptionHandler((dying, thrown) -> deadline.thrown = thrown);
        task.start();
        boolean isLate = await(task, timeout.duration());
        Throwable thrown = deadline.thrown;
        Throwable cause = thrown instanceof TaskFailure inner ? inner.failure() : thrown;
        if (isLate && cause instanceof RunFailure failure && failure.canBeTriedAgain()) {
            throw RunFailure.other("it did not end within its timeout of " + timeout
                    + ", and was cancelled. Find what holds it up, or allow more.");
        }
        throwIfAny(thrown);
    }

    /** Throws on what a task's thread ended with. */
    static void throwIfAny(@Nullable Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown != null) {
            throw thrown instanceof RuntimeException own ? own : new IllegalStateException(thrown);
        }
    }

    /** Returns once the task has ended, and tells whether its time ran out first. */
    private static boolean await(Thread task, Duration timeout) {
        boolean isLate = false;
        boolean cancelled = false;
        while (task.isAlive()) {
            try {
                if (isLate || cancelled) {
                    task.interrupt();
                    task.join();
                } else {
                    task.join(Math.max(1, timeout.toMillis()));
                    isLate = task.isAlive();
                }
            } catch (InterruptedException interrupt) {
                cancelled = true;
            }
        }
        if (cancelled) {
            Thread.currentThread().interrupt();
        }
        return isLate;
    }
}
