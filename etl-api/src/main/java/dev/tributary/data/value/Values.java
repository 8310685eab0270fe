package dev.tributary.data.value;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Moves single values between vectors and Java objects, and decides what fits a type: nothing is cut or rounded.
 * This is the general path; kernels that shortcut it must agree with it.
 */
public final class Values {
    private static final int LAST_YEAR = 9999;

    private Values() {}

    /**
     * A Boolean, Integer, Long, Double, BigDecimal, String, byte[], LocalDate, LocalTime, LocalDateTime,
     * OffsetDateTime in UTC or UUID.
     */
    public static @Nullable Object get(Type type, Vector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        long held = vector.getLong(row);
        return switch (type.kind()) {
            case BOOLEAN -> held != 0;
            case INT32 -> (int) held;
            case INT64 -> held;
            case FLOAT64 -> vector.getDouble(row);
            case DECIMAL -> getDecimal(type, vector, row);
            case STRING -> vector.getString(row);
            case BINARY -> vector.getBytes(row);
            case DATE -> LocalDate.ofEpochDay(held);
            case TIME -> LocalTime.ofNanoOfDay(held * Ticks.NANOS);
            case TIMESTAMP -> toDateTime(held);
            case TIMESTAMPTZ -> toDateTime(held).atOffset(ZoneOffset.UTC);
            case UUID ->
                new UUID(
                        Words.getBigEndian(vector.bytes(), vector.start(row)),
                        Words.getBigEndian(vector.bytes(), vector.start(row) + Long.BYTES));
        };
    }

    /** A value of any exact number type, which must not be NULL. */
    public static BigDecimal getDecimal(Type type, Vector vector, int row) {
        return type.isWideDecimal()
                ? new BigDecimal(new BigInteger(vector.bytes(), vector.start(row), vector.length(row)), type.scale())
                : BigDecimal.valueOf(vector.getLong(row), type.scale());
    }

    /**
     * Appends a value of a class that {@link #get} gives, or nothing if it does not fit. Any number suits any number
     * type, a date suits a timestamp, and a timestamp at midnight suits a date.
     */
    public static void append(Type type, @Nullable Object value, VectorBuilder to) throws BadValue {
        if (value == null) {
            to.appendNull();
            return;
        }
        switch (type.kind()) {
            case BOOLEAN -> to.appendLong(as(Boolean.class, value, type) ? 1 : 0);
            case INT32, INT64, DECIMAL -> ExactNumbers.append(type, as(Number.class, value, type), to);
            case FLOAT64 -> to.appendDouble(toDouble(as(Number.class, value, type)));
            case STRING -> to.appendString(fitted(as(String.class, value, type), type));
            case BINARY -> to.appendBytes(as(byte[].class, value, type));
            case DATE -> to.appendLong(toDay(asDateTime(value, type)));
            case TIME -> to.appendLong(toTicks(as(LocalTime.class, value, type)));
            case TIMESTAMP -> to.appendLong(toTicks(asDateTime(value, type)));
            case TIMESTAMPTZ -> to.appendLong(toTicks(inUtc(as(OffsetDateTime.class, value, type))));
            case UUID -> {
                UUID id = as(UUID.class, value, type);
                to.append128(id.getMostSignificantBits(), id.getLeastSignificantBits());
            }
        }
    }

    /** A vector of one row, with a value as {@link #append} takes it. */
    public static Vector vectorOf(Type type, @Nullable Object value) throws BadValue {
        VectorBuilder one = new VectorBuilder(1);
        append(type, value, one);
        return one.build();
    }

    public static BadValue notA(Type type) {
        return new BadValue(ErrorCode.CONVERSION, "is not " + type.withArticle());
    }

    public static BadValue tooLong(int characters, Type type) {
        return new BadValue(
                ErrorCode.TRUNCATION, "has " + characters + " characters, too many for " + type.withArticle());
    }

    private static <T> T as(Class<T> wanted, Object value, Type type) throws BadValue {
        if (wanted.isInstance(value)) {
            return wanted.cast(value);
        }
        if (value instanceof OffsetDateTime && type.kind() != Type.Kind.STRING) {
            throw new BadValue(ErrorCode.CONVERSION, "has a zone, which " + type.withArticle() + " cannot hold");
        }
        if (wanted == OffsetDateTime.class && (value instanceof LocalDateTime || value instanceof LocalDate)) {
            throw new BadValue(ErrorCode.CONVERSION, "has no zone, which a timestamptz needs");
        }
        throw notA(type);
    }

    private static LocalDateTime asDateTime(Object value, Type type) throws BadValue {
        return value instanceof LocalDate date ? date.atStartOfDay() : as(LocalDateTime.class, value, type);
    }

    private static String fitted(String text, Type type) throws BadValue {
        if (type.size() > 0 && text.length() > type.size()) {
            int characters = text.codePointCount(0, text.length());
            if (characters > type.size()) {
                throw tooLong(characters, type);
            }
        }
        return text;
    }

    private static double toDouble(Number number) throws BadValue {
        boolean isSure = number instanceof Double || number instanceof Float || number instanceof Integer;
        return isSure ? number.doubleValue() : Floats.of(ExactNumbers.toDecimal(number, Type.FLOAT64));
    }

    /** Drivers give the farthest moments for infinity, and those cannot be moved. They are refused as they are. */
    private static LocalDateTime inUtc(OffsetDateTime instant) {
        return (Math.abs(instant.getYear()) == Year.MAX_VALUE ? instant : instant.withOffsetSameInstant(ZoneOffset.UTC))
                .toLocalDateTime();
    }

    private static long toDay(LocalDateTime moment) throws BadValue {
        long ticks = toTicks(moment);
        if (ticks % Ticks.PER_DAY != 0) {
            throw new BadValue(ErrorCode.TRUNCATION, "has a time of day, which a date cannot hold");
        }
        return ticks / Ticks.PER_DAY;
    }

    private static long toTicks(LocalDateTime moment) throws BadValue {
        if (moment.getYear() < 1 || moment.getYear() > LAST_YEAR) {
            throw Ticks.outOfRange();
        }
        return moment.toLocalDate().toEpochDay() * Ticks.PER_DAY + toTicks(moment.toLocalTime());
    }

    private static long toTicks(LocalTime time) throws BadValue {
        if (time.toNanoOfDay() % Ticks.NANOS != 0) {
            throw new BadValue(ErrorCode.TRUNCATION, "is finer than the 100 ns that a time holds");
        }
        return time.toNanoOfDay() / Ticks.NANOS;
    }

    private static LocalDateTime toDateTime(long ticks) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(ticks, Ticks.PER_SECOND),
                (int) Math.floorMod(ticks, Ticks.PER_SECOND) * Ticks.NANOS,
                ZoneOffset.UTC);
    }
}
