package dev.tributary.task;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Problem;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Binder;
import dev.tributary.plan.ExpressionText;
import dev.tributary.plan.Outline.State;
import dev.tributary.plan.Task;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.TaskThread;
import dev.tributary.runtime.commit.LongTransaction;
import dev.tributary.spec.Declaration;
import dev.tributary.spec.XmlElement;
import dev.tributary.task.TaskOptions.OnError;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks or runs one task under the attributes that all tasks have. */
final class TaskRunner {
    private final Declaration<Task> declaration;
    private final XmlElement element;
    private final Binder binder;

    TaskRunner(Declaration<Task> declaration, Binder parent) {
        this.declaration = declaration;
        element = declaration.element();
        binder = parent.forTask(element);
    }

    void check(boolean isInParallel) {
        TaskOptions options = binder.records().bindCommon(element, TaskOptions.class);
        ExpressionText when = options == null ? null : options.when();
        if (when != null) {
            binder.outline().markConditional();
            binder.attempt(() -> new Condition(when, binder));
        }
        if (element.attributes().containsKey("after") && !isInParallel) {
            binder.error("after is for tasks within <parallel>; here they run in document order. Remove it.");
        }
        Task task = binder.records().bindBeside(declaration, TaskOptions.class);
        if (task != null) {
            Task.Action action = bind(task);
            if (action != null && task instanceof Container container) {
                container.body().withHandlers(action, binder);
            }
        }
    }

    /** Throws a failure that stops the tasks after this one, and returns one that has been let pass. */
    @Nullable
    TaskFailure run(Session session) {
        long started = System.nanoTime();
        OnError onError = OnError.FAIL;
        try {
            TaskThread.stopIfCancelled();
            TaskOptions options = bound(binder.records().bindCommon(element, TaskOptions.class), session);
            onError = options.onError();
            ExpressionText when = options.when();
            boolean runs = when == null
                    || bound(binder.attempt(() -> new Condition(when, binder)), session)
                            .holds();
            session.log().info(element.position() + " " + element.label() + (runs ? "" : " is skipped"));
            if (runs) {
                execute(options, session);
            }
            binder.outline().record(runs ? State.DONE : State.SKIPPED, since(started), null);
            return null;
        } catch (RunFailure failure) {
            return dealWith(TaskFailure.of(failure, element), onError, since(started), session.log());
        } catch (TaskFailure failure) {
            return dealWith(failure, onError, since(started), session.log());
        }
    }

    private void execute(TaskOptions options, Session session) {
        Task task = bound(binder.records().bindBeside(declaration, TaskOptions.class), session);
        Task.Action tries = inSession -> tryRepeatedly(task, options, inSession);
        (task instanceof Container container ? container.body().withHandlers(tries, binder) : tries).run(session);
    }

    private void tryRepeatedly(Task task, TaskOptions options, Session session) {
        for (int tried = 1; ; tried++) {
            Appends before = tried > options.retries() ? null : Appends.within(binder.outline());
            TaskFailure failure;
            try {
                // Bound for each try, since a file or a table that it looks at may have appeared.
                Runnable once = () -> Deadline.run(options.timeout(), () -> runOnce(task, session));
                boolean goesOnAfterFailure = options.retries() > 0
                        || options.onError() != OnError.FAIL
                        || (task instanceof Container container
                                && !container.body().handlers().isEmpty());
                (goesOnAfterFailure ? undoneIfItFails(once, binder) : once).run();
                return;
            } catch (RunFailure own) {
                failure = TaskFailure.of(own, element);
            } catch (TaskFailure inner) {
                failure = inner;
            }
            boolean isWorthRetrying = !failure.isContinued()
                    && failure.failure().canBeTriedAgain()
                    && binder.problems().errorCount() == 0;
            if (before == null || !isWorthRetrying || TaskThread.isCancelled()) {
                throw failure;
            }
            session.log()
                    .warning(failure.getMessage() + " Trying again in " + options.retryDelay() + " (" + tried + " of "
                            + options.retries() + ")." + warningOfAppendsSince(before));
            if (binder.environment().harness().waitsBetweenTries()) {
                Deadline.sleep(options.retryDelay().duration());
            }
        }
    }

    private String warningOfAppendsSince(Appends before) {
        XmlElement appended = Appends.within(binder.outline()).since(before).orElse(null);
        return appended == null
                ? ""
                : " That appends the rows of " + appended.label() + " at " + appended.position()
                        + " again. To avoid it, put retries on the task that failed, or on a sequence with a transaction.";
    }

    /** These are the task's failures too, so that its handlers hear of them. */
    private void runOnce(Task task, Session session) {
        try {
            bound(bind(task), session).run(session);
        } catch (Mistake late) {
            throw RunFailure.other(String.join(" ", late.messages()));
        } catch (OutOfMemoryError full) {
            throw RunFailure.heapIsFull();
        }
    }

    private Task.@Nullable Action bind(Task task) {
        if (binder.transaction() != null && !task.canBeUndone()) {
            binder.error(
                    task instanceof Parallel
                            ? "the tasks of a transaction share one connection, so they cannot run at once. Use a <sequence>."
                            : "it cannot be undone, so it cannot be in a transaction. Move it before the sequence that has the transaction, or into that sequence's <on-success>.");
        }
        return binder.attempt(() -> task.bind(binder));
    }

    /** In a transaction, nothing of work that has failed may be there for the tasks that follow. */
    static Runnable undoneIfItFails(Runnable work, Binder binder) {
        LongTransaction transaction = binder.transaction();
        return transaction == null ? work : () -> forgetRowsIfItFails(() -> transaction.runPart(work), binder);
    }

    /** For work that is rolled back if it fails, so that its rows do not count as committed. */
    static void forgetRowsIfItFails(Runnable work, Binder binder) {
        Runnable forget = binder.outline().savepoint();
        try {
            work.run();
        } catch (RunFailure | TaskFailure failure) {
            forget.run();
            throw failure;
        }
    }

    private @Nullable TaskFailure dealWith(TaskFailure failure, OnError onError, Duration took, Log log) {
        boolean handled = onError == OnError.HANDLED && failure.canBeHandled() && !TaskThread.isCancelled();
        boolean isOwn = binder.outline().children().stream().noneMatch(child -> child.state() == State.FAILED);
        binder.outline().record(handled ? State.HANDLED : State.FAILED, took, isOwn ? failure.getMessage() : null);
        if (handled) {
            log.warning(failure.getMessage() + " Going on, since " + element.label() + " has on-error=\"handled\".");
            return null;
        }
        if (TaskThread.isCancelled() || (onError == OnError.FAIL && !failure.isContinued())) {
            throw failure;
        }
        return failure.continued(log);
    }

    /** Fails the task if binding it, now that files and values are known, found what validation could not. */
    private <T> T bound(@Nullable T result, Session session) {
        List<Problem> problems = binder.problems().inOrder();
        if (result != null && binder.problems().errorCount() == 0) {
            problems.stream()
                    .filter(problem -> problem.severity() == Problem.Severity.WARNING && session.isNews(problem))
                    .forEach(problem -> session.log().warning(problem.toString()));
            return result;
        }
        throw RunFailure.of(problems);
    }

    private static Duration since(long started) {
        return Duration.ofNanos(System.nanoTime() - started);
    }
}
