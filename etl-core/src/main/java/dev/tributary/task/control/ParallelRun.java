package dev.tributary.task.control;

import dev.tributary.binding.ElementBinder;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.driver.RunSession;
import dev.tributary.element.Declaration;
import dev.tributary.plan.Task;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.TaskThread;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** One run of a {@code parallel}. After a failure no more tasks start, and those that are running are left to end. */
final class ParallelRun {
    private final List<Declaration<Task>> tasks;
    private final Precedence precedence;
    private final int width;
    private final ElementBinder binder;
    private final Session session;
    private final Passes passes;
    private final Map<Integer, Thread> running = new HashMap<>();
    private final Set<Integer> ended = new HashSet<>();
    private final BlockingQueue<Ending> endings = new LinkedBlockingQueue<>();
    private @Nullable Throwable stopping;
    private boolean cancelled;

    private record Ending(
            int task, @Nullable Throwable thrown, @Nullable TaskFailure continued) {}

    ParallelRun(Passes passes, Precedence precedence, int maxTasks, Session session) {
        this.passes = passes;
        tasks = passes.tasks;
        this.precedence = precedence;
        binder = passes.parent;
        this.session = session;
        width = Math.min(maxTasks, tasks.size());
    }

    void run() {
        for (startReady(); !running.isEmpty(); startReady()) {
            try {
                note(endings.take());
            } catch (InterruptedException interrupt) {
                cancelled = true;
                running.values().forEach(Thread::interrupt);
            }
        }
        if (cancelled) {
            Thread.currentThread().interrupt();
        }
        TaskThread.throwIfAny(stopping);
        if (ended.size() < tasks.size()) {
            throw RunFailure.cancelled();
        }
    }

    private void startReady() {
        for (int index = 0; index < tasks.size() && running.size() < width && stopping == null && !cancelled; index++) {
            if (!running.containsKey(index) && !ended.contains(index) && precedence.isReady(index, ended)) {
                int task = index;
                Thread thread = new TaskThread(() -> runTask(task));
                thread.setUncaughtExceptionHandler((dying, thrown) -> endings.add(new Ending(task, thrown, null)));
                running.put(task, thread);
                thread.start();
            }
        }
    }

    private void runTask(int index) {
        Declaration<Task> task = tasks.get(index);
        String name = Objects.requireNonNullElse(
                task.name(), "line " + task.element().position().line());
        RunSession.of(session)
                .branch(
                        name,
                        width,
                        branch -> endings.add(new Ending(index, null, new TaskRunner(task, binder).run(branch))));
    }

    private void note(Ending ending) {
        running.remove(ending.task);
        ended.add(ending.task);
        passes.keep(ending.continued);
        if (stopping == null) {
            stopping = ending.thrown;
        } else if (ending.thrown instanceof TaskFailure another && stopping instanceof TaskFailure first) {
            if (!cancelled && binder.bookmark().wouldBeTriedAgain()) {
                session.log().warning(String.valueOf(another.getMessage()));
            } else if (!cancelled) {
                another.continued(session.log());
            }
            stopping = first.standingFor(another);
        }
    }
}
