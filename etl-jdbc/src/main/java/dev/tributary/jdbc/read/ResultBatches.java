package dev.tributary.jdbc.read;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.convert.Converter;
import dev.tributary.data.text.Blanks;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.Ticks;
import dev.tributary.database.Padding;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.Export;
import dev.tributary.jdbc.dialect.TypeMapping;
import dev.tributary.jdbc.dialect.TypeMapping.Getter;
import dev.tributary.runtime.Limits;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads results into batches of wanted types. One serves any number of results with the same columns. */
public final class ResultBatches {
    private static final int FETCH_BATCHES = 4;
    private static final long TICK_NANOS = 1_000_000_000 / Ticks.PER_SECOND;

    private final TypeMapping dialect;
    private final Limits limits;
    private final List<Field> fields;
    private final Cell[] cells;
    private final Converter[] converters;

    /**
     * A column of the result, the type to read it as, and how it is written if it is text.
     *
     * @param dropsNanos whether a moment that is finer than our types is rounded down, rather than a fault
     */
    public record Field(
            DbColumn column, Type type, @Nullable String format, boolean trim, boolean dropsNanos) {
        public Field(DbColumn column, Type type, @Nullable String format, boolean trim) {
            this(column, type, format, trim, false);
        }

        public static Field of(DbColumn column, SourceColumn declared) {
            return new Field(column, declared.type(), declared.format(), declared.trim());
        }
    }

    /** A value that did not fit is NULL, and has a fault. */
    public record Converted(Batch rows, List<RowFault> faults) {}

    /** Rows that have come from the database. Any thread may convert them, once. */
    public record Fetched(long bytes, Supplier<Converted> conversion) {}

    private interface Cell {
        void read(ResultSet rows, VectorBuilder to, List<RowFault> faults) throws SQLException;
    }

    public ResultBatches(List<Field> fields, TypeMapping dialect, Limits limits) {
        this.fields = fields;
        this.dialect = dialect;
        this.limits = limits;
        converters = fields.stream()
                .map(field -> dialect.converterTo(field.type, TextStyle.PLAIN.withFormat(field.format)))
                .toArray(Converter[]::new);
        cells = IntStream.range(0, fields.size()).mapToObj(this::cellOf).toArray(Cell[]::new);
    }

    List<Type> types() {
        return fields.stream().map(Field::type).toList();
    }

    /** The next rows, or null at the end. */
    public @Nullable Fetched fetch(ResultSet rows) throws SQLException {
        List<RowFault> faults = new ArrayList<>();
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
        IntFunction<Vector> values = column -> comesAsText(fields.get(column))
                ? parse(builders[column].build(), column, faults)
                : builders[column].build();
        return size == 0 ? null : new Fetched(bytes, () -> assemble(values, faults));
    }

    private long readRow(ResultSet rows, VectorBuilder[] builders, List<RowFault> faults) throws SQLException {
        long bytes = 0;
        for (int column = 0; column < cells.length; column++) {
            cells[column].read(rows, builders[column], faults);
            bytes += builders[column].byteCount();
        }
        return bytes;
    }

    /** Whether the export's text gives every field the value that a result would. */
    public boolean canRead(Export export) {
        return fields.stream()
                .allMatch(field -> comesAsText(field) || (export.spells(field.column) && isOfItsOwnKind(field)));
    }

    /** The next rows of an export that it {@link #canRead}, or null at the end. */
    public @Nullable Fetched fetch(Export export) throws SQLException {
        Export.Lines lines = export.next();
        return lines == null ? null : new Fetched(lines.bytes(), () -> parse(lines.split()));
    }

    private Converted parse(Batch text) {
        List<RowFault> faults = new ArrayList<>();
        return assemble(column -> parse(text.column(fields.get(column).column.index() - 1), column, faults), faults);
    }

    private Converted assemble(IntFunction<Vector> values, List<RowFault> faults) {
        Vector[] columns = new Vector[fields.size()];
        Arrays.setAll(columns, values);
        faults.replaceAll(this::withAdvice);
        return new Converted(new Batch(columns[0].size(), columns), faults);
    }

    private Vector parse(Vector text, int column, List<RowFault> faults) {
        Field field = fields.get(column);
        Vector bare = field.trim ? trimmed(text) : dialect.pads(field.column) ? Padding.removeFrom(text) : text;
        return converters[column].convert(bare, Type.STRING, column, faults);
    }

    /** The type of a number with no declared size is our guess, so the user has to be told where it comes from. */
    private RowFault withAdvice(RowFault fault) {
        Field field = fields.get(fault.column());
        boolean guessed = field.type.equals(TypeMapping.ANY_DECIMAL) && dialect.hasAnyScale(field.column);
        if (!guessed || fault.code() != ErrorCode.TRUNCATION) {
            return fault;
        }
        String advice =
                ". The database gives this number no size, so round it in the SQL, as in round(..., 10), or declare a <column> with more places";
        return new RowFault(fault.row(), fault.column(), fault.code(), fault.message() + advice, fault.value());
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

    /** Such a column is gathered as text, and parsed for the whole batch at once. */
    private boolean comesAsText(Field field) {
        return (dialect.typeOf(field.column).isText() && dialect.keepsToItsTypes())
                || (isOfItsOwnKind(field) && dialect.arrivesAsText(field.column));
    }

    private boolean isOfItsOwnKind(Field field) {
        Type own = dialect.typeOf(field.column);
        return field.format == null
                && (own.kind() == field.type.kind() || (dialect.isInteger(field.column) && field.type.isExactNumber()));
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
        boolean holdsAll = field.type.equals(dialect.typeOf(field.column)) || field.type.equals(Type.INT64);
        if (dialect.keepsToItsTypes() && dialect.isInteger(field.column) && holdsAll) {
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
            if (field.dropsNanos && value instanceof Temporal moment && moment.isSupported(NANO_OF_SECOND)) {
                value = moment.minus(moment.get(NANO_OF_SECOND) % TICK_NANOS, ChronoUnit.NANOS);
            }
            converters[at].append(value, to, at, faults);
        };
    }
}
