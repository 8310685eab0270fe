package dev.tributary.connection.jdbc;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.runtime.Limits;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads results into batches of wanted types. One serves any number of results with the same columns. */
public final class ResultBatches {
    private static final int FETCH_BATCHES = 4;

    private final Dialect dialect;
    private final Limits limits;
    private final List<Field> fields;
    private final Cell[] cells;
    private final Coercion[] coercions;

    /** A column of the result, the type to read it as, and how it is written if it is text. */
    public record Field(
            DbColumn column, Type type, @Nullable String format) {}

    private interface Cell {
        void read(ResultSet rows, VectorBuilder to, List<RowFault> faults) throws SQLException;
    }

    public ResultBatches(List<Field> fields, Dialect dialect, Limits limits) {
        this.fields = fields;
        this.dialect = dialect;
        this.limits = limits;
        coercions = fields.stream()
                .map(field -> new Coercion(field.type, field.format, dialect))
                .toArray(Coercion[]::new);
        cells = IntStream.range(0, fields.size()).mapToObj(this::cellOf).toArray(Cell[]::new);
    }

    /** The next rows, or null at the end. A value that does not fit becomes NULL and a fault. */
    public @Nullable Batch next(ResultSet rows, List<RowFault> faults) throws SQLException {
        VectorBuilder[] builders = new VectorBuilder[cells.length];
        int size = 0;
        long bytes = 0;
        boolean more = !rows.isClosed();
        while (more && size < limits.batchRows() && bytes < limits.batchBytes() && (more = rows.next())) {
            if (size++ == 0) {
                Arrays.setAll(builders, column -> new VectorBuilder(Math.min(limits.batchRows(), 256)));
            }
            bytes = readRow(rows, builders, faults) + (long) size * cells.length * Long.BYTES;
        }
        if (!more) {
            rows.close();
        } else if (rows.getFetchSize() > 0) {
            // The driver holds a whole fetch in memory, so it takes fewer rows when they are large.
            rows.setFetchSize(FETCH_BATCHES * size);
        }
        if (size == 0) {
            return null;
        }
        Vector[] columns = new Vector[builders.length];
        Arrays.setAll(
                columns,
                column -> comesAsText(fields.get(column))
                        ? coercions[column].parser().parse(builders[column].build(), column, faults)
                        : builders[column].build());
        return new Batch(size, columns);
    }

    private long readRow(ResultSet rows, VectorBuilder[] builders, List<RowFault> faults) throws SQLException {
        long bytes = 0;
        for (int column = 0; column < cells.length; column++) {
            cells[column].read(rows, builders[column], faults);
            bytes += builders[column].byteCount();
        }
        return bytes;
    }

    /** Such a column is gathered as text, and parsed for the whole batch at once. */
    private boolean comesAsText(Field field) {
        Type own = dialect.typeOf(field.column);
        return dialect.keepsToItsTypes()
                && (own.isText()
                        || (own.kind() == field.type.kind()
                                && field.format == null
                                && dialect.sendsAsText(field.column)));
    }

    private Cell cellOf(int at) {
        Field field = fields.get(at);
        int index = field.column.index();
        if (comesAsText(field)) {
            return (rows, to, faults) -> {
                byte[] text = dialect.utf8(rows, index);
                if (text == null) {
                    to.appendNull();
                } else {
                    to.appendBytes(text);
                }
            };
        }
        Type own = dialect.typeOf(field.column);
        boolean whole = own.equals(Type.INT32) || own.equals(Type.INT64);
        if (dialect.keepsToItsTypes() && whole && (field.type.equals(own) || field.type.equals(Type.INT64))) {
            return (rows, to, faults) -> {
                long value = rows.getLong(index);
                if (value == 0 && rows.wasNull()) {
                    to.appendNull();
                } else {
                    to.appendLong(value);
                }
            };
        }
        SqlFunction<ResultSet, @Nullable Object> getter = dialect.getter(field.column, field.type);
        return (rows, to, faults) -> coercions[at].append(getter.apply(rows), to, at, faults);
    }
}
