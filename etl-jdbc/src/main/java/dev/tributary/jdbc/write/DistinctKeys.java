package dev.tributary.jdbc.write;

import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.database.Padding;
import dev.tributary.jdbc.dialect.TableRules.Target;
import dev.tributary.jdbc.dialect.WrittenColumns;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Finds runs of rows whose keys differ, in more than letter case and the spaces at their end, which many columns ignore. */
final class DistinctKeys {
    private final int[] columns;
    private final Schema schema;
    private final KeyEncoder encoder;

    DistinctKeys(WrittenColumns written) {
        columns = written.indexesOf(written.key());
        schema = Schema.unnamed(written.key().stream().map(Target::type).toList());
        IntFunction<Ordering.Key> anyCase = at -> Ordering.Key.of(schema, at, false, Collation.IGNORE_CASE);
        encoder = new KeyEncoder(
                schema,
                new Ordering(
                        IntStream.range(0, columns.length).mapToObj(anyCase).toList()));
    }

    /** Gives the end of the run that begins at a row. */
    IntUnaryOperator runsIn(Batch rows) {
        Vector[] bare = new Vector[columns.length];
        for (int at = 0; at < bare.length; at++) {
            Vector values = rows.column(columns[at]);
            bare[at] = schema.type(at).isText() ? Padding.removeFrom(values) : values;
        }
        Vector keys = encoder.encode(new Batch(rows.size(), bare));
        return from -> {
            Set<Object> seen = new HashSet<>();
            int end = from;
            while (end < rows.size() && seen.add(keyAt(keys, end))) {
                end++;
            }
            return end;
        };
    }

    private static Object keyAt(Vector keys, int row) {
        return keys.holdsBytes() ? ByteBuffer.wrap(keys.bytes(), keys.start(row), keys.length(row)) : keys.getLong(row);
    }
}
