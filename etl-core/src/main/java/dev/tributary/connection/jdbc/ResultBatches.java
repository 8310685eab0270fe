package dev.tributary.connection.jdbc;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.Blanks;
import dev.tributary.diagnostic.ErrorCode;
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
            DbColumn column, Type type, @Nullable String format, boolean trim) {
        public Field(DbColumn column, Type type, @Nullable String format) {
            this(column, type, format, false);
        }
    }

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
                        ? coercions[column]
                                .parser()
                                .parse(bare(fields.get(column), builders[column].build()), column, faults)
                        : builders[column].build());
        faults.replaceAll(this::withAdvice);
        return new Batch(size, columns);
    }

    private Vector bare(Field field, Vector text) {
        return field.trim ? trimmed(text) : dialect.pads(field.column) ? Padding.removeFrom(text) : text;
    }

    /** The type of a number with no declared size is our guess, so the user has to be told where it comes from. */
    private RowFault withAdvice(RowFault fault) {
        Field field = fields.get(fault.column());
        boolean guessed = field.type.equals(Dialect.ANY_DECIMAL) && dialect.hasAnyScale(field.column);
        return guessed && fault.code() == ErrorCode.TRUNCATION
                ? new RowFault(
                        fault.row(),
                        fault.column(),
                        fault.code(),
                        fault.message()
                                + ". The database gives this number no size, so round it in the SQL, as in round(..., 10), or declare a <column> with more places",
                        fault.value())
                : fault;
    }

    /** As in a file, text that is nothing but space becomes NULL. */
    private static Vector trimmed(Vector text) {
        long[] spans = new long[text.size()];
        boolean[] nulls = new boolean[text.size()];
        for (int row = 0; row < spans.length; row++) {
            long span = Blanks.strip(text.bytes(), text.getLong(row));
            nulls[row] = text.isNull(row) || (Vector.lengthOf(span) == 0 && text.length(row) > 0);
            spans[row] = nulls[row] ? 0 : span;
        }
        return new Vector(spans.length, spans, nulls, text.bytes());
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
        return (own.isText() && dialect.keepsToItsTypes())
                || (own.kind() == field.type.kind() && field.format == null && dialect.sendsAsText(field.column));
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
        Getter getter = dialect.getter(field.column, field.type);
        return (rows, to, faults) -> {
            Object value = getter.apply(rows);
            if (field.trim && value instanceof String text) {
                value = !text.isEmpty() && Blanks.strip(text).isEmpty() ? null : Blanks.strip(text);
            }
            coercions[at].append(value, to, at, faults);
        };
    }
}
