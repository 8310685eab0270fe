package dev.tributary.task.control;

import dev.tributary.binding.DataFaults;
import dev.tributary.binding.ElementBinder;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.element.Declaration;
import dev.tributary.expression.Formula;
import dev.tributary.outline.Outline;
import dev.tributary.plan.Task;
import dev.tributary.problem.Problem;
import dev.tributary.problem.Problems;
import dev.tributary.runtime.Session;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the tasks of a package that its data has made invalid. It runs none of them, but fails at each one that
 * is at fault, so that the handlers round that one hear of it.
 */
public final class Refusal {
    public static final String NOTHING_WRITTEN = "No task has run, so nothing was written.";

    private Refusal() {}

    public static boolean isDue(ElementBinder task) {
        return task.isRunning() && !DataFaults.within(task.outline()).isEmpty();
    }

    public static Task.Action inPlaceOf(List<Declaration<Task>> tasks, ElementBinder owner) {
        return session -> {
            TaskFailure own = failureOf(owner);
            List<TaskFailure> inner = tasks.stream()
                    .filter(task -> isDue(owner.forTask(task.element())))
                    .map(task -> refuse(task, owner.forTask(task.element()), session))
                    .toList();
            throw inner.size() == 1 ? inner.get(0) : inner.stream().reduce(own, TaskFailure::standingFor);
        };
    }

    /** The work of a package that cannot begin. */
    public static Task.Action failing(RunFailure failure, ElementBinder root) {
        return session -> {
            throw TaskFailure.of(failure, root).adding(System.lineSeparator() + NOTHING_WRITTEN);
        };
    }

    private static TaskFailure refuse(Declaration<Task> declaration, ElementBinder binder, Session session) {
        TaskFailure failure = failureOf(binder);
        try {
            Task.Action handlers = binder.attempt(() -> handlersIn(declaration, binder));
            if (handlers != null && binder.problems().errorCount() == 0) {
                handlers.run(session);
            }
        } catch (TaskFailure told) {
            failure = told;
        } catch (RunFailure unbound) {
            // It needs what an earlier task would have given. The handlers further out do not.
        }
        boolean isOwn = failure.origin().equals(binder.outline());
        binder.outline().record(Outline.State.FAILED, Duration.ZERO, isOwn ? failure.toRecord() : null);
        return failure;
    }

    private static Task.@Nullable Action handlersIn(Declaration<Task> declaration, ElementBinder binder) {
        Formula when = binder.require(binder.records().bindCommon(declaration.element(), TaskOptions.class))
                .when();
        if (when != null && !new Condition(when, binder).holds()) {
            return null;
        }
        return binder.records().bindBeside(declaration, TaskOptions.class) instanceof ControlTask task
                ? task.bindRefusal(binder)
                : null;
    }

    private static TaskFailure failureOf(ElementBinder task) {
        List<Problem> faults = DataFaults.within(task.outline());
        return TaskFailure.of(Problems.failureOf(RunFailure.Kind.DATA, faults), task)
                .adding(System.lineSeparator() + NOTHING_WRITTEN);
    }
}
