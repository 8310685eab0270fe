package dev.tributary.task;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Task;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.TaskThread;
import dev.tributary.spec.Declaration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a list of tasks, once or for each pass of a loop. A failure that was let pass is kept for the end. */
public final class Passes {
    private final List<Declaration<Task>> tasks;
    private final Binder parent;
    private @Nullable TaskFailure continued;

    Passes(List<Declaration<Task>> tasks, Binder parent) {
        this.tasks = tasks;
        this.parent = parent;
    }

    /** The action of something that runs its tasks once. */
    public Task.Action once() {
        return repeating(pass -> pass.run());
    }

    /** The action of a loop, which is given one pass to run as often as it likes. */
    Task.Action repeating(Consumer<Runnable> loop) {
        return inSession((session, pass) -> loop.accept(pass));
    }

    /** The same, for a loop that needs the session. */
    Task.Action inSession(BiConsumer<Session, Runnable> loop) {
        return session -> {
            continued = null;
            try {
                loop.accept(session, () -> runAll(session));
            } catch (TaskFailure stopping) {
                throw stopping.standingFor(continued);
            } catch (RunFailure own) {
                throw continued == null
                        ? own
                        : TaskFailure.of(own, parent.outline().element()).standingFor(continued);
            }
            if (continued != null) {
                throw continued;
            }
        };
    }

    private void runAll(Session session) {
        TaskThread.stopIfCancelled();
        for (Declaration<Task> task : tasks) {
            TaskFailure failure = new TaskRunner(task, parent).run(session);
            continued = continued == null ? failure : continued.standingFor(failure);
        }
    }
}
