package dev.tributary.runtime;

import dev.tributary.diagnostic.RunFailure;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A thread that runs tasks. Interrupting it cancels them for good, though a driver or a script may swallow the
 * interrupt. While it commits or cleans up, the interrupt is held back for a few seconds.
 */
public final class TaskThread extends Thread {
    private static final long AGAIN_EVERY_MILLIS = 1000;
    private static final Duration SHIELD = Duration.ofSeconds(5);

    private final Object lock = new Object();
    private volatile boolean cancelled;
    private volatile @Nullable Throwable thrown;
    private @Nullable Long shieldedUntil;

    public TaskThread(Runnable work) {
        super(work, "etl-task");
        setUncaughtExceptionHandler((dying, failure) -> thrown = failure);
    }

    /** Whether the present thread's work is to stop. If so, it is left interrupted. */
    public static boolean isCancelled() {
        Thread present = currentThread();
        if (present instanceof TaskThread task && task.cancelled) {
            task.interrupt();
        }
        return present.isInterrupted();
    }

    public static void stopIfCancelled() {
        if (isCancelled()) {
            throw RunFailure.cancelled();
        }
    }

    /** Waits, unless the work is cancelled first. */
    public static void pause(Duration time) {
        try {
            sleep(time.toMillis());
        } catch (InterruptedException interrupt) {
            currentThread().interrupt();
            throw RunFailure.cancelled();
        }
    }

    /** For work that must be done though the run was cancelled. An interrupt would close its channels under it. */
    public static void shield(Runnable work) {
        TaskThread task = currentThread() instanceof TaskThread own && own.raiseShield() ? own : null;
        boolean wasInterrupted = interrupted();
        try {
            work.run();
        } finally {
            if (task != null) {
                task.lowerShield();
            }
            if (wasInterrupted || isCancelled()) {
                currentThread().interrupt();
            }
        }
    }

    /** Throws on what a thread ended with. */
    public static void throwIfAny(@Nullable Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown != null) {
            throw thrown instanceof RuntimeException own ? own : new IllegalStateException(thrown);
        }
    }

    /**
     * Starts it and waits for its end. It is cancelled when the time is up, or when the caller is interrupted.
     *
     * @return whether the time ran out
     */
    public boolean supervise(@Nullable Duration timeout) {
        boolean isLate = false;
        boolean isStopped = isCancelled();
        cancelled = isStopped;
        start();
        while (isAlive()) {
            try {
                if (isLate || isStopped) {
                    interrupt();
                    join(AGAIN_EVERY_MILLIS);
                } else {
                    join(timeout == null ? 0 : Math.max(1, timeout.toMillis()));
                    isLate = isAlive();
                }
            } catch (InterruptedException interrupt) {
                isStopped = true;
            }
        }
        if (isStopped) {
            currentThread().interrupt();
        }
        return isLate;
    }

    public @Nullable Throwable thrown() {
        return thrown;
    }

    @Override
    public void interrupt() {
        synchronized (lock) {
            cancelled = true;
            if (shieldedUntil == null || System.nanoTime() - shieldedUntil > 0) {
                super.interrupt();
            }
        }
    }

    /** False if it is up already. */
    private boolean raiseShield() {
        synchronized (lock) {
            if (shieldedUntil != null) {
                return false;
            }
            shieldedUntil = System.nanoTime() + SHIELD.toNanos();
            return true;
        }
    }

    private void lowerShield() {
        synchronized (lock) {
            shieldedUntil = null;
        }
    }
}
