package dev.tributary.task.control;

import dev.tributary.binding.ElementBinder;
import dev.tributary.element.Declaration;
import dev.tributary.plan.Task;
import dev.tributary.spec.Doc;
import java.util.List;

/** The children of a package or a container. */
public record TaskList(
        @Doc("What it does, in order.") List<Declaration<Task>> tasks,
        @Doc("What it does afterwards.") List<Declaration<Handler>> handlers) {

    /** Checks the tasks when validating. In a run, each is bound when its turn comes. */
    public Passes bind(ElementBinder binder) {
        if (!binder.isRunning()) {
            tasks.forEach(task -> new TaskRunner(task, binder).check(false));
        }
        return new Passes(tasks, binder);
    }

    /** Adds the handlers to the work of the package or the container that {@code binder} is of. */
    public Task.Action withHandlers(Task.Action work, ElementBinder binder) {
        return handlers.isEmpty() ? work : new HandlerRunner(this, binder).around(work);
    }
}
