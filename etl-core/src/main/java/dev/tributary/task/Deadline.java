package dev.tributary.task;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.spec.TimeSpan;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Cancelling and timing out. Both interrupt the thread that runs the task. */
final class Deadline {
    private final Thread running = Thread.currentThread();
    private final CountDownLatch ended = new CountDownLatch(1);
    private boolean passed;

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
        Thread watch = new Thread(() -> deadline.watch(timeout.duration()), "etl-timeout");
        watch.setDaemon(true);
        watch.start();
        try {
            work.run();
        } catch (RunFailure | TaskFailure failure) {
            RunFailure cause = failure instanceof TaskFailure inner ? inner.failure() : (RunFailure) failure;
            if (deadline.end() && !cause.isFinal()) {
                throw RunFailure.other("it did not end within its timeout of " + timeout
                        + ", and was cancelled. Find what holds it up, or allow more.");
            }
            throw failure;
        } finally {
            deadline.end();
        }
    }

    private void watch(Duration timeout) {
        try {
            if (!ended.await(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                expire();
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }

    /** A thread that something else has cancelled is left so. */
    private synchronized void expire() {
        if (ended.getCount() > 0 && !running.isInterrupted()) {
            passed = true;
            running.interrupt();
        }
    }

    /** Returns whether the time ran out, and takes back the interrupt if so. */
    private synchronized boolean end() {
        if (passed && ended.getCount() > 0) {
            Thread.interrupted();
        }
        ended.countDown();
        return passed;
    }
}
