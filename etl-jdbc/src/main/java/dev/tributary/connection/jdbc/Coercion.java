package dev.tributary.connection.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.convert.Converter;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.Floats;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Brings a value to a type, between a column in a database and one in a data flow. Nothing is cut or rounded. */
public final class Coercion {
    private final Type type;
    private final TextParser parser;
    private final boolean zoneless;

    /** {@code format} is how text is written, if it is text that comes. */
    public Coercion(Type type, @Nullable String format, Dialect dialect) {
        this.type = type;
        parser = new TextParser(type, TextStyle.PLAIN.withFormat(format));
        zoneless = !dialect.hasZonedType();
    }

    public static Converter converter(Type type, TextStyle style, Dialect dialect) {
        return new Converter(type, style, !dialect.hasZonedType());
    }

    /** Whether some value of one type could become the other. */
    public static boolean isPossible(Type from, Type to, Dialect dialect) {
        return from.isText() || to.isText() || familyOf(from, dialect) == familyOf(to, dialect);
    }

    private static Kind familyOf(Type type, Dialect dialect) {
        return switch (type.kind()) {
            case BOOLEAN, INT32, INT64, FLOAT64, DECIMAL -> Kind.DECIMAL;
            case DATE, TIMESTAMP -> Kind.TIMESTAMP;
            case TIMESTAMPTZ -> dialect.hasZonedType() ? Kind.TIMESTAMPTZ : Kind.TIMESTAMP;
            case BINARY, UUID -> Kind.BINARY;
            case STRING, TIME -> type.kind();
        };
    }

    public TextParser parser() {
        return parser;
    }

    /** Appends the value, or NULL and a fault. */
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
        Type own = value instanceof Double
                ? Type.FLOAT64
                : value instanceof byte[]
                        ? Type.BINARY
                        : value instanceof LocalTime
                                ? Type.TIME
                                : value instanceof LocalDateTime
                                        ? Type.TIMESTAMP
                                        : value instanceof OffsetDateTime ? Type.TIMESTAMPTZ : Type.STRING;
        try {
            VectorBuilder one = new VectorBuilder(1);
            Values.append(own, own.isText() ? value.toString() : value, one);
            return TextFormatter.of(own).toString(one.build(), 0);
        } catch (BadValue beyondOurTypes) {
            return value.toString();
        }
    }
}
