package dev.tributary.spark;

import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.plan.Distribution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An output of a {@link FlowStage}. */
final class Pipe {
    final FlowStage producer;
    final int output;
    final Schema schema;
    final Ordering ordering;
    final List<FlowStage> consumers = new ArrayList<>();

    Pipe(FlowStage producer, int output) {
        this.producer = producer;
        this.output = output;
        schema = producer.node.outputs().get(output).schema();
        ordering = producer.node.outputs().get(output).ordering();
    }

    /** The columns that a consumer may need to be distributed by. */
    Set<Integer> keyColumns() {
        Set<Integer> columns = new HashSet<>();
        for (FlowStage consumer : consumers) {
            for (int input = 0; input < consumer.inputs.size(); input++) {
                if (consumer.distribution() instanceof Distribution.ByKey byKey
                        && consumer.inputs.get(input).equals(this)) {
                    Arrays.stream(byKey.keys().get(input).columns()).forEach(columns::add);
                }
            }
        }
        return columns;
    }
}
