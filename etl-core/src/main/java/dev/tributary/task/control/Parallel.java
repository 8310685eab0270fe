package dev.tributary.task.control;

import dev.tributary.binding.ElementBinder;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;

@Doc("Runs its tasks at once, apart from those that wait for others.")
@Element("parallel")
public record Parallel(
        @Doc("The most tasks to run at once. They share the memory budget and the threads.") @Default("8")
        int maxTasks,

        @Group TaskList body)
        implements Container {

    public Parallel {
        if (maxTasks == 0) {
            throw new Mistake("nothing can run with max-tasks=\"0\". Make it at least 1.");
        }
    }

    @Override
    public Action bindControl(ElementBinder binder) {
        if (binder.transaction() != null) {
            binder.error(
                    "the tasks of a transaction share one connection, so they cannot run at once. Use a <sequence>.");
        }
        Precedence precedence = new Precedence(body.tasks(), binder);
        if (!binder.isRunning()) {
            body.tasks().forEach(task -> new TaskRunner(task, binder).check(true));
        }
        return new Passes(body.tasks(), binder).atOnce(precedence, maxTasks);
    }
}
