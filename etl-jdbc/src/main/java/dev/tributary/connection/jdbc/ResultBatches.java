package dev.tributary.connection.jdbc;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.Blanks;
import dev.tributary.database.Padding;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.runtime.Limits;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads results into batches of wanted types. One serves any number of results with the same columns. */
public final class ResultBatches {
    private static final int FETCH_BATCHES = 4;

    private final Dialect dialect;
    private final Limits limits;
    private final List<Field> fields;
    private final List<Type> types;
    private final Cell[] cells;
    private final Coercion[] coercions;

    /** A column of the result, the type to read it as, and how it is written if it is text. */
    public record Field(
            DbColumn column, Type type, @Nullable String format, boolean trim) {
        public Field(DbColumn column, Type type, @Nullable String format) {
            this(column, type, format, false);
        }
    }

    /** Rows that have come from the database. Any thread may convert them. */
    public record Fetched(List<Type> types, long bytes, Function<List<RowFault>, Batch> conversion) {
        /** A value that does not fit becomes NULL and a fault. */
        public Batch convert(List<RowFault> faults) {
            return conversion.apply(faults);
        }
    }

    private interface Cell {
        void read(ResultSet rows, VectorBuilder to, List<RowFault> faults) throws SQLException;
    }

    public ResultBatches(List<Field> fields, Dialect dialect, Limits limits) {
        this.fields = fields;
        this.dialect = dialect;
        this.limits = limits;
        types = fields.stream().map(Field::type).toList();
        coercions = fields.stream()
                .map(field -> new Coercion(field.type, field.format, dialect))
                .toArray(Coercion[]::new);
        cells = IntStream.range(0, fields.size()).mapToObj(this::cellOf).toArray(Cell[]::new);
    }

    /** The next rows, or null at the end. A value that does not fit becomes NULL and a fault. */
    public @Nullable Batch next(ResultSet rows, List<RowFault> faults) throws SQLException {
        Fetched fetched = fetch(rows);
        return fetched == null ? null : fetched.convert(faults);
    }

    /** The next rows, or null at the end. */
    public @Nullable Fetched fetch(ResultSet rows) throws SQLException {
        List<RowFault> early = new ArrayList<>();
        VectorBuilder[] builders = new VectorBuilder[cells.length];
        int size = 0;
        long bytes = 0;
        boolean more = !rows.isClosed();
        while (more && size < limits.batchRows() && bytes < limits.batchBytes() && (more = rows.next())) {
            if (size++ == 0) {
                Arrays.setAll(builders, column -> new VectorBuilder(Math.min(limits.batchRows(), 256)));
            }
            bytes = readRow(rows, builders, early) + (long) size * cells.length * Long.BYTES;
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
        return new Fetched(types, bytes, faults -> {
            faults.addAll(early);
            return assemble(
                    column -> comesAsText(fields.get(column))
                            ? parse(builders[column].build(), column, faults)
                            : builders[column].build(),
                    faults);
        });
    }

    /** Whether the export's text gives every field the value that a result would. */
    boolean canRead(Export export) {
        return fields.stream()
                .allMatch(field -> comesAsText(field) || (export.spells(field.column) && isOfItsOwnKind(field)));
    }

    /** The next rows of an export that it {@link #canRead}, or null at the end. */
    @Nullable
    Fetched fetch(Export export) throws SQLException {
        Export.Lines lines = export.next();
        return lines == null
                ? null
                : new Fetched(types, lines.bytes(), faults -> {
                    Batch text = lines.split();
                    return assemble(
                            column ->
                                    parse(text.column(fields.get(column).column.index() - 1), column, faults),
                            faults);
                });
    }

    private Batch assemble(IntFunction<Vector> values, List<RowFault> faults) {
        Vector[] columns = new Vector[fields.size()];
        Arrays.setAll(columns, values);
        faults.replaceAll(this::withAdvice);
        return new Batch(columns[0].size(), columns);
    }

    private Vector parse(Vector text, int column, List<RowFault> faults) {
        return coercions[column].parser().parse(bare(fields.get(column), text), column, faults);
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
        return (dialect.typeOf(field.column).isText() && dialect.keepsToItsTypes())
                || (isOfItsOwnKind(field) && dialect.sendsAsText(field.column));
    }

    private boolean isOfItsOwnKind(Field field) {
        Type own = dialect.typeOf(field.column);
        boolean isWhole = own.equals(Type.INT32) || own.equals(Type.INT64);
        return field.format == null && (own.kind() == field.type.kind() || (isWhole && field.type.isExactNumber()));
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
