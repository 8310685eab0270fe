package dev.tributary.component.aggregate.fold;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.RunFailure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Groups, numbered as they are opened, with the keys of each one's first row and its totals so far. */
final class Groups {
    private final Grouping grouping;
    private final States states;
    private final VectorBuilder[] keyValues;
    private final List<Accumulator> accumulators;
    private int size;

    Groups(Grouping grouping, States states) {
        this.grouping = grouping;
        this.states = states;
        keyValues = new VectorBuilder[grouping.keyCount()];
        Arrays.setAll(keyValues, key -> new VectorBuilder(1));
        accumulators = grouping.measures().stream()
                .map(measure -> measure.accumulator(states))
                .toList();
    }

    int size() {
        return size;
    }

    void makeRoom(int more) {
        states.makeRoom(size + more);
    }

    /** The memory held once there is room for more groups, apart from the text that they will bring. */
    long bytesWith(int more) {
        long bytes = (long) states.capacityFor(size + more) * (states.stride + keyValues.length) * Long.BYTES;
        for (VectorBuilder values : keyValues) {
            bytes += values.byteCount() * 3L / 2;
        }
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.extraBytes();
        }
        return bytes;
    }

    int open(Batch rows, int row) {
        for (int key = 0; key < keyValues.length; key++) {
            keyValues[key].appendFrom(rows.column(key), row);
        }
        return size++;
    }

    void add(int[] groups, Batch rows) {
        for (int index = 0; index < accumulators.size(); index++) {
            int argument = grouping.measures().get(index).argument();
            // Of count(*)'s argument, only its size and its want of NULLs are read.
            Vector values =
                    argument == Measure.ROWS ? new Vector(rows.size(), new long[0], null) : rows.column(argument);
            accumulators.get(index).add(groups, values);
        }
    }

    /** Adds rows as {@link #partials} gave them. */
    void merge(int[] groups, Batch partials) {
        int column = keyValues.length;
        for (Accumulator accumulator : accumulators) {
            accumulator.merge(groups, partials, column);
            column += accumulator.partialTypes().size();
        }
    }

    List<Type> partialTypes() {
        List<Type> types = new ArrayList<>(grouping.schema().types().subList(0, keyValues.length));
        accumulators.forEach(accumulator -> types.addAll(accumulator.partialTypes()));
        return types;
    }

    /** No group may be opened afterwards. */
    Batch partials(int from, int to) {
        List<Vector> columns = keys(from, to);
        accumulators.forEach(accumulator -> accumulator.partials(from, to, columns));
        return new Batch(to - from, columns.toArray(Vector[]::new));
    }

    /** No group may be opened afterwards. */
    Batch results() {
        List<Vector> columns = keys(0, size);
        for (int index = 0; index < accumulators.size(); index++) {
            columns.add(results(accumulators.get(index), grouping.measures().get(index)));
        }
        return new Batch(size, columns.toArray(Vector[]::new));
    }

    private Vector results(Accumulator accumulator, Measure measure) {
        VectorBuilder results = new VectorBuilder(size);
        try {
            for (int group = 0; group < size; group++) {
                accumulator.appendResult(group, results);
            }
        } catch (BadValue overflow) {
            Batch keys = new Batch(size, keys(0, size).toArray(Vector[]::new));
            String group =
                    TextFormatter.describe(grouping.schema(), grouping.order().columns(), keys, results.size());
            throw RunFailure.data(
                    null,
                    measure.label() + (keyValues.length == 0 ? "" : " for " + group) + " " + overflow.getMessage()
                            + ". Cast its argument to a type that holds more, or correct the data.");
        }
        return results.build();
    }

    private List<Vector> keys(int from, int to) {
        List<Vector> columns = new ArrayList<>();
        for (VectorBuilder values : keyValues) {
            columns.add(values.build().slice(from, to));
        }
        return columns;
    }
}
