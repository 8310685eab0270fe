package dev.tributary.spark;

import dev.tributary.data.Ordering;
import dev.tributary.data.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** Stages that run together in each task of one job. It grows until something needs its rows. */
final class Fragment {
    final List<Stage> stages = new ArrayList<>();
    final List<Inlet> inlets = new ArrayList<>();

    /** Those of the keys whose ranges its tasks have; null if its parts are cut in another way. */
    @Nullable
    List<Type> keyTypes;

    /** The number of its parts, if it has neither keys nor a source. */
    int parts;

    /** An input of a stage that comes from outside. */
    sealed interface Inlet {
        Stage consumer();

        int input();

        default Pipe pipe() {
            return consumer().inputs.get(input());
        }
    }

    /** Rows that are already cut as the fragment is. */
    record Cut(Stage consumer, int input, JavaRDD<Block> blocks) implements Inlet {}

    /** Rows that are shuffled into the fragment's ranges of keys. */
    record Keyed(Stage consumer, int input, Parts rows, Ordering keys) implements Inlet {}

    /** Rows that every task has all of. */
    record Copied(Stage consumer, int input, Parts rows) implements Inlet {}

    /** The outputs that stages outside it read. */
    List<Pipe> outlets() {
        return stages.stream()
                .flatMap(stage -> stage.outputs.stream())
                .filter(pipe -> !stages.containsAll(pipe.consumers))
                .toList();
    }
}
