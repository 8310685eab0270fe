package dev.tributary.spark;

import dev.tributary.binding.PlanFragment;
import dev.tributary.component.sort.Sort;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.driver.RunSession;
import dev.tributary.plan.Columns;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.plan.Projection;
import dev.tributary.spark.cluster.StepFailure;
import dev.tributary.spark.cluster.TaskLimits;
import java.io.Serializable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A stage as it is sent to executors. {@code index} is that of its step. */
record PortableStage(PlanFragment fragment, Half half, int index, String name, String label, Position position)
        implements Serializable {
    /** Which of a component's nodes a stage runs. */
    enum Half {
        WHOLE,
        FIRST,
        SECOND;

        Node of(Node whole) {
            Distribution.InStages stages = stagesOf(whole);
            return stages == null || this == WHOLE ? whole : this == FIRST ? stages.first() : stages.second();
        }

        /** Null if it cannot be divided. */
        static Distribution.@Nullable InStages stagesOf(Node whole) {
            if (whole.distribution() instanceof Distribution.ThenSorted source) {
                Port rows = Distribution.InStages.between(whole.outputs().get(0).schema());
                Projection all = Columns.parse(Columns.ALL).resolve(rows.schema());
                return new Distribution.InStages(source.unsorted(), Sort.node(rows, source.order(), all, false));
            }
            return whole.distribution() instanceof Distribution.InStages stages ? stages : null;
        }
    }

    StepFailure blame(RunFailure failure) {
        return new StepFailure(index, failure.orAt(position, label));
    }

    Node bind(RunSession session) {
        return half.of(fragment.bind(session, Thread.currentThread().getContextClassLoader(), new SparkBackend()));
    }

    /** Lets a task use the stage's node, without running its operator. */
    <T> T use(TaskLimits limits, Function<Node, T> work) {
        try (RunSession session = limits.openSession()) {
            try {
                return work.apply(bind(session));
            } catch (RunFailure failure) {
                throw new StepFailure(index, failure.orAt(position, label), session);
            }
        }
    }
}
