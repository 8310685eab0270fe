package dev.tributary.data.convert;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.Floats;
import dev.tributary.data.value.Values;
import dev.tributary.data.value.WideNumber;
import dev.tributary.diagnostic.BadValue;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Brings columns, and the Java values of a driver, to one type. Nothing is cut or rounded. Safe for any thread. */
public final class Converter {
    /** The classes whose {@code toString} is not how a file has them. */
    private static final Map<Class<?>, Type> FORMATTED = Map.of(
            Double.class, Type.FLOAT64,
            byte[].class, Type.BINARY,
            LocalTime.class, Type.TIME,
            LocalDateTime.class, Type.TIMESTAMP,
            OffsetDateTime.class, Type.TIMESTAMPTZ);

    private final Type type;
    private final TextParser parser;
    private final boolean zoneless;

    /**
     * @param style how text is written, if it is text that comes
     * @param zoneless whether the other side has no type with a zone, so that its timestamps stand for instants in UTC
     */
    public Converter(Type type, TextStyle style, boolean zoneless) {
        this.type = type;
        this.zoneless = zoneless;
        parser = new TextParser(type, style);
    }

    /** Whether some value of one type could become the other. */
    public static boolean isPossible(Type from, Type to, boolean zoneless) {
        Conversion conversion = Conversion.between(from, to);
        return switch (conversion.mode()) {
            case IMPLICIT, EXACT, STORAGE -> true;
            case LOSSY, NEVER -> zoneless && conversion == Conversion.UTC;
        };
    }

    /** Converts a column. A value that does not fit becomes NULL, and a fault with {@code column} in it. */
    public Vector convert(Vector values, Type from, int column, List<RowFault> faults) {
        Conversion conversion = Conversion.between(from, type);
        if (conversion == Conversion.WIDEN) {
            return Conversion.widen(values, from, type);
        }
        if (conversion == Conversion.PARSE || conversion == Conversion.FORMAT) {
            return parser.parse(TextFormatter.of(from).format(values), column, faults);
        }
        VectorBuilder out = new VectorBuilder(values.size());
        WideNumber number = new WideNumber();
        for (int row = 0; row < values.size(); row++) {
            boolean isNarrowed = conversion == Conversion.NARROW
                    && !values.isNull(row)
                    && number.set(values, row)
                            .rescale(type.scale() - from.scale(), RoundingMode.UNNECESSARY)
                            .tryAppend(type, out);
            if (!isNarrowed) {
                append(Values.get(from, values, row), out, column, faults);
            }
        }
        return out.build();
    }

    /** Appends the value, or NULL and a fault with {@code column} in it. */
    public void append(@Nullable Object value, VectorBuilder to, int column, List<RowFault> faults) {
        try {
            append(value, to);
        } catch (BadValue fault) {
            faults.add(RowFault.of(to.size(), column, textOf(requireNonNull(value)), fault));
            to.appendNull();
        }
    }

    /** The value as {@link Values#get} would give it for this type. */
    public @Nullable Object convert(@Nullable Object value) throws BadValue {
        VectorBuilder one = new VectorBuilder(1);
        append(value, one);
        return Values.get(type, one.build(), 0);
    }

    private void append(@Nullable Object value, VectorBuilder to) throws BadValue {
        if (value instanceof String text) {
            parser.append(text, to);
        } else if ((value instanceof Integer && type.equals(Type.INT32))
                || ((value instanceof Integer || value instanceof Long) && type.equals(Type.INT64))) {
            to.appendLong(((Number) value).longValue());
        } else {
            Values.append(type, value == null ? null : adapt(value), to);
        }
    }

    /** Makes the conversions that {@link Values#append} does not. That refuses whatever is left as it was. */
    private Object adapt(Object value) throws BadValue {
        Kind kind = type.kind();
        if (kind == Kind.STRING) {
            return textOf(value);
        }
        if (value instanceof Boolean flag && kind != Kind.BOOLEAN) {
            return flag ? 1 : 0;
        }
        if (value instanceof Number number && kind == Kind.BOOLEAN) {
            boolean isZeroOrOne = (number.doubleValue() == 0 || number.doubleValue() == 1)
                    && new BigDecimal(number.toString()).compareTo(BigDecimal.valueOf(number.intValue())) == 0;
            return isZeroOrOne ? number.intValue() == 1 : value;
        }
        if (value instanceof Number number && kind == Kind.FLOAT64 && !(value instanceof Double)) {
            return Floats.of(new BigDecimal(number.toString()));
        }
        if (value instanceof byte[] bytes && kind == Kind.UUID && bytes.length == 2 * Long.BYTES) {
            return new UUID(Words.getBigEndian(bytes, 0), Words.getBigEndian(bytes, Long.BYTES));
        }
        if (value instanceof UUID id && kind == Kind.BINARY) {
            return ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(id.getMostSignificantBits())
                    .putLong(id.getLeastSignificantBits())
                    .array();
        }
        if (zoneless && value instanceof LocalDateTime moment && kind == Kind.TIMESTAMPTZ) {
            return moment.atOffset(ZoneOffset.UTC);
        }
        if (zoneless && value instanceof OffsetDateTime instant && kind == Kind.TIMESTAMP) {
            return instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
        }
        return value;
    }

    /** A value as a file would have it. */
    public static String textOf(Object value) {
        if (value instanceof BigDecimal number) {
            return Math.abs(number.scale()) > Short.MAX_VALUE ? number.toString() : number.toPlainString();
        }
        Type own = FORMATTED.get(value.getClass());
        try {
            return own == null ? value.toString() : TextFormatter.of(own).toString(Values.vectorOf(own, value), 0);
        } catch (BadValue beyondOurTypes) {
            return value.toString();
        }
    }
}
