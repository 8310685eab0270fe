package dev.tributary.spark;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Node;
import dev.tributary.plan.PlanFragment;
import dev.tributary.runtime.Session;
import java.io.Serializable;
import java.util.function.Function;

/** A stage as it is sent to executors. {@code index} is that of its step. */
record Portable(PlanFragment recipe, Half half, int index, String name, String label, Position position)
        implements Serializable {
    Node bind(Session session) {
        return half.of(recipe.bind(session, Thread.currentThread().getContextClassLoader(), new SparkBackend()));
    }

    /** Lets a task use the stage's node, without running its operator. */
    <T> T use(TaskLimits limits, Function<Node, T> work) {
        try (Session session = limits.openSession()) {
            try {
                return work.apply(bind(session));
            } catch (RunFailure failure) {
                throw new StepFailure(index, failure.orAt(position, label), session);
            }
        }
    }
}
