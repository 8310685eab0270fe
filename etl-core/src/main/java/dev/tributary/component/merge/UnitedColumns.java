package dev.tributary.component.merge;

import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.convert.Conversion;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Port;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The columns of several streams, united by name in the order in which they first appear. */
final class UnitedColumns {
    private final List<Port> inputs;
    private final Schema schema;

    /** For each input, where it has each united column, or -1. */
    private final int[][] sources;

    UnitedColumns(List<Port> inputs) {
        this.inputs = inputs;
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> names = new ArrayList<>();
        for (Port input : inputs) {
            input.schema().names().stream().filter(seen::add).forEach(names::add);
        }
        schema = new Schema(Mistake.mapAll(names, this::unite));
        sources = inputs.stream()
                .map(input -> names.stream().mapToInt(input.schema()::find).toArray())
                .toArray(int[][]::new);
    }

    Schema schema() {
        return schema;
    }

    /** An input's order, in terms of the united columns. */
    Ordering orderOf(Port input) {
        return input.ordering()
                .through(column -> schema.find(input.schema().column(column).name()));
    }

    /** An order of the united columns in terms of an input's, as far as that has them. */
    Ordering inTermsOf(Port input, Ordering order) {
        return order.through(column -> input.schema().find(schema.column(column).name()));
    }

    /** One input's rows, with the united columns and their types. */
    Batch conform(int input, Batch batch) {
        List<Vector> made = new ArrayList<>();
        int[] places = sources[input].clone();
        for (int column = 0; column < places.length; column++) {
            int source = places[column];
            Type own = source < 0 ? null : inputs.get(input).schema().type(source);
            if (!schema.type(column).equals(own)) {
                places[column] = batch.width() + made.size();
                made.add(
                        own == null
                                ? Vector.allNull(batch.size())
                                : Conversion.widen(batch.column(source), own, schema.type(column)));
            }
        }
        if (Arrays.equals(places, IntStream.range(0, batch.width()).toArray())) {
            return batch;
        }
        return batch.plus(new Batch(batch.size(), made.toArray(Vector[]::new))).select(places);
    }

    private Column unite(String name) {
        List<Port> owners =
                inputs.stream().filter(input -> input.schema().find(name) >= 0).toList();
        Type first = columnOf(owners.get(0), name).type();
        Type united = first;
        boolean required = owners.size() == inputs.size();
        for (Port owner : owners) {
            Column column = columnOf(owner, name);
            required &= column.required();
            united = Conversion.common(united, column.type())
                    .orElseThrow(() -> new Mistake(name + " is " + first.withArticle() + " in \""
                            + owners.get(0).name() + "\", but " + column.type().withArticle() + " in \"" + owner.name()
                            + "\". Give it one type in every input, or rename one with <select>."));
        }
        return new Column(name, united, required)
                .takenFrom(owners.stream().map(owner -> columnOf(owner, name)).toList());
    }

    private static Column columnOf(Port port, String name) {
        return port.schema().column(port.schema().find(name));
    }
}
