package dev.tributary.runtime;

import dev.tributary.diagnostic.RunFailure;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The threads of a run. The driver is one of them: it takes up tasks whenever it would otherwise wait. */
public final class Workers implements AutoCloseable {
    private final @Nullable ThreadPoolExecutor pool;

    public Workers(int threads, ClassLoader classLoader) {
        pool = threads == 1
                ? null
                : new ThreadPoolExecutor(
                        threads - 1, threads - 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                            Thread thread = new Thread(work, "etl-worker");
                            thread.setDaemon(true);
                            // A task fails through its future. What is left is a full heap between tasks, which the
                            // driver meets too.
                            thread.setUncaughtExceptionHandler((dying, cause) -> {});
                            thread.setContextClassLoader(classLoader);
                            return thread;
                        });
    }

    /** The task must never wait for another. */
    <T> FutureTask<T> start(Supplier<T> task) {
        FutureTask<T> future = new FutureTask<>(task::get);
        if (pool == null) {
            future.run();
        } else {
            pool.execute(future);
        }
        return future;
    }

    <T> T await(FutureTask<T> future) {
        while (pool != null && !future.isDone()) {
            Runnable other = pool.getQueue().poll();
            if (other == null) {
                break;
            }
            other.run();
        }
        try {
            return future.get();
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw RunFailure.cancelled();
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException own ? own : new IllegalStateException(failure);
        }
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.shutdownNow();
        }
    }
}
