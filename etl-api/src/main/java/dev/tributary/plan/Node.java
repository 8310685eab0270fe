package dev.tributary.plan;

import dev.tributary.data.Column;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.lineage.Influence;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A bound component: its inputs, its outputs, and how to make its operator. Both are numbered as they are added.
 *
 * @param influences the columns that decide its rows, for lineage
 */
public record Node(
        List<Use> inputs,
        List<Output> outputs,
        @Nullable Schema written,
        Function<OperatorContext, Operator> factory,
        Distribution distribution,
        Map<Influence, List<Column>> influences) {
    /** The name of the output that goes by the component's own name. */
    public static final String MAIN = "";

    public Node(
            List<Use> inputs,
            List<Output> outputs,
            @Nullable Schema written,
            Function<OperatorContext, Operator> factory,
            Distribution distribution) {
        this(inputs, outputs, written, factory, distribution, Map.of());
    }

    public record Use(Port port, boolean pulled) {}

    public record Output(String name, Schema schema, Ordering ordering) {}

    /** Says how its rows may be divided among machines. A node that does not say runs in one task. */
    public Node distributed(Distribution how) {
        return new Node(inputs, outputs, written, factory, how, influences);
    }

    public Node withMainOutputAs(String name) {
        List<Output> renamed = outputs.stream()
                .map(output -> output.name.equals(MAIN) ? new Output(name, output.schema, output.ordering) : output)
                .toList();
        return new Node(inputs, renamed, written, factory, distribution, influences);
    }

    public static Builder builder() {
        return new Builder();
    }

    public static final class Builder {
        private final List<Use> inputs = new ArrayList<>();
        private final List<Output> outputs = new ArrayList<>();
        private final Map<Influence, List<Column>> influences = new LinkedHashMap<>();

        private @Nullable Schema written;

        private Builder() {}

        /** An input whose batches are pushed to the operator. */
        public Builder reading(Port port) {
            inputs.add(new Use(port, false));
            return this;
        }

        /** An input that the operator pulls when it wants a batch. */
        public Builder pulling(Port port) {
            inputs.add(new Use(port, true));
            return this;
        }

        public Builder producing(Schema schema, Ordering ordering) {
            return producing(MAIN, schema, ordering);
        }

        /** A side output, which is read as {@code component.name}. */
        public Builder producing(String name, Schema schema, Ordering ordering) {
            outputs.add(new Output(name, schema, ordering));
            return this;
        }

        /** The columns that a destination writes, for the report. */
        public Builder writing(Schema columns) {
            written = columns;
            return this;
        }

        /** Columns of an input that decide which rows it gives, or their order. */
        public Builder influencedBy(Influence how, Port port, int... columns) {
            List<Column> all = new ArrayList<>(influences.getOrDefault(how, List.of()));
            all.addAll(port.schema().columnsAt(columns));
            influences.put(how, List.copyOf(all));
            return this;
        }

        public Node runBy(Function<OperatorContext, Operator> factory) {
            return new Node(
                    List.copyOf(inputs),
                    List.copyOf(outputs),
                    written,
                    factory,
                    Distribution.SINGLE,
                    Map.copyOf(influences));
        }
    }
}
