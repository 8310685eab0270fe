package dev.tributary.task.control;

import dev.tributary.binding.ElementBinder;
import dev.tributary.element.Declaration;
import dev.tributary.plan.Task;
import dev.tributary.spec.Doc;
import dev.tributary.xml.XmlElement;
import java.util.List;
import java.util.function.Function;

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
        return handlers.isEmpty() ? work : withHandlers(work, binder, binder::forTask);
    }

    /** The same, for handlers that do not have their owner's variables. */
    public Task.Action withHandlers(Task.Action work, ElementBinder owner, Function<XmlElement, ElementBinder> enter) {
        return new HandlerRunner(this, owner, enter).around(work);
    }
}
