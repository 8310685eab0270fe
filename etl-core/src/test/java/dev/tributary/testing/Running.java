package dev.tributary.testing;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A run on a thread of its own. Closing cancels it, so that a test that fails leaves nothing running. */
public final class Running implements AutoCloseable {
    private final Project project;
    private final FutureTask<Result> result;
    private final Thread thread;

    public Running(Project project, Callable<Result> run) {
        this.project = project;
        result = new FutureTask<>(run);
        thread = new Thread(result, "test-run");
        thread.setDaemon(true);
        thread.start();
    }

    /** Waits for something that the run must do before it ends. */
    public Running until(String what, Callable<Boolean> condition) {
        Await.until(what, () -> {
            boolean hadEnded = result.isDone();
            boolean holds = condition.call();
            if (hadEnded && !holds) {
                throw new AssertionError(
                        "The run ended before " + what + ":\n" + result.get().log());
            }
            return holds;
        });
        return this;
    }

    /** Waits until it is held at a {@link Gate}. */
    public Running at(String gate) {
        return until("gate " + gate + " is reached", () -> Gate.isReached(project, gate));
    }

    public Running open(String gate) {
        Gate.open(project, gate);
        return this;
    }

    /** As Ctrl-C does. */
    public Running cancel() {
        thread.interrupt();
        return this;
    }

    public boolean hasEnded() {
        return result.isDone();
    }

    public Result result() {
        Await.until("the run ends", result::isDone);
        try {
            return result.get();
        } catch (InterruptedException | ExecutionException failure) {
            throw new AssertionError(failure);
        }
    }

    @Override
    public void close() {
        cancel().result();
    }
}
