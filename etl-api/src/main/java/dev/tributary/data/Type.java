package dev.tributary.data;

import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The type of a column.
 *
 * @param size a decimal's digits, or a string's characters (0 for any number)
 * @param scale a decimal's digits after the point
 */
public record Type(Kind kind, int size, int scale) implements Serializable {
    public static final int MOST_DIGITS = 38;
    /** Decimals of up to this many digits are held in a long. */
    public static final int LONG_DIGITS = 18;

    public static final Type BOOLEAN = of(Kind.BOOLEAN);
    public static final Type INT32 = of(Kind.INT32);
    public static final Type INT64 = of(Kind.INT64);
    public static final Type FLOAT64 = of(Kind.FLOAT64);
    public static final Type STRING = of(Kind.STRING);
    public static final Type BINARY = of(Kind.BINARY);
    public static final Type DATE = of(Kind.DATE);
    public static final Type TIME = of(Kind.TIME);
    public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
    public static final Type TIMESTAMPTZ = of(Kind.TIMESTAMPTZ);
    public static final Type UUID = of(Kind.UUID);

    private static final Pattern SYNTAX = Pattern.compile("(\\w+) *(?:\\( *(\\d{1,9}) *(?:, *(\\d{1,9}) *)?\\))?");

    /** Each kind says how a {@link Vector} holds it. */
    public enum Kind {
        /** 0 or 1. */
        BOOLEAN,
        INT32,
        INT64,
        /** The bits of the double. */
        FLOAT64,
        /** The unscaled value: a long, or past {@link #LONG_DIGITS} 16 big-endian bytes. */
        DECIMAL,
        /** UTF-8. */
        STRING,
        BINARY,
        /** Days since 1970. */
        DATE,
        /** {@link Ticks} since midnight. */
        TIME,
        /** {@link Ticks} since 1970 on a wall clock. */
        TIMESTAMP,
        /** {@link Ticks} since 1970 in UTC. */
        TIMESTAMPTZ,
        /** 16 big-endian bytes. */
        UUID;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static Type of(Kind kind) {
        return new Type(kind, 0, 0);
    }

    public static Type string(int characters) {
        return new Type(Kind.STRING, characters, 0);
    }

    public static Type decimal(int digits, int scale) {
        if (digits < 1 || digits > MOST_DIGITS || scale < 0 || scale > digits) {
            throw new Mistake("a decimal has 1 to " + MOST_DIGITS
                    + " digits in all, and no more than that after the point. Write it like decimal(12,2).");
        }
        return new Type(Kind.DECIMAL, digits, scale);
    }

    public static Type parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip());
        String name = parts.matches() ? parts.group(1) : text;
        Kind kind = Arrays.stream(Kind.values())
                .filter(candidate -> candidate.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> unknown(name));
        String size = parts.group(2);
        String scale = parts.group(3);
        if (kind == Kind.DECIMAL) {
            return decimal(size == null ? 0 : Integer.parseInt(size), scale == null ? 0 : Integer.parseInt(scale));
        }
        if (size == null) {
            return of(kind);
        }
        if (kind != Kind.STRING || scale != null || Integer.parseInt(size) == 0) {
            throw new Mistake("that size does not suit " + kind + ". Write " + kind
                    + (kind == Kind.STRING ? " or string(n), with n at least 1." : " alone."));
        }
        return string(Integer.parseInt(size));
    }

    private static Mistake unknown(String name) {
        List<String> known = Arrays.stream(Kind.values()).map(Kind::toString).toList();
        String ours = switch (name.toLowerCase(Locale.ROOT)) {
            case "int", "integer", "smallint", "tinyint" -> "int32";
            case "long", "bigint" -> "int64";
            case "float", "double", "real" -> "float64";
            case "numeric", "number", "money" -> "decimal";
            case "text", "char", "varchar", "nchar", "nvarchar" -> "string";
            case "bool", "bit" -> "boolean";
            case "datetime", "datetime2" -> "timestamp";
            case "datetimeoffset" -> "timestamptz";
            case "guid", "uniqueidentifier" -> "uuid";
            default -> name;
        };
        return new Mistake("there is no such type. " + Wording.suggest(ours, known));
    }

    /** Whether a vector holds the values as bytes rather than as longs. */
    public boolean isHeldInBytes() {
        return kind == Kind.STRING || kind == Kind.BINARY || kind == Kind.UUID || isWideDecimal();
    }

    public boolean isWideDecimal() {
        return kind == Kind.DECIMAL && size > LONG_DIGITS;
    }

    public boolean isText() {
        return kind == Kind.STRING;
    }

    public boolean isInteger() {
        return kind == Kind.INT32 || kind == Kind.INT64;
    }

    public boolean isExactNumber() {
        return isInteger() || kind == Kind.DECIMAL;
    }

    public boolean isNumber() {
        return isExactNumber() || kind == Kind.FLOAT64;
    }

    /** Whether it is a date, a time or a timestamp of either kind. */
    public boolean isTemporal() {
        return isMoment() || kind == Kind.TIME;
    }

    /** Whether it is a date or a timestamp of either kind. */
    public boolean isMoment() {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ;
    }

    /** Whether every value fits in an int. */
    public boolean isNarrow() {
        return kind == Kind.BOOLEAN || kind == Kind.INT32 || kind == Kind.DATE;
    }

    /** "an int32", "a date". */
    public String withArticle() {
        return (isInteger() ? "an " : "a ") + this;
    }

    @Override
    public String toString() {
        if (kind == Kind.DECIMAL) {
            return "decimal(" + size + "," + scale + ")";
        }
        return size == 0 ? kind.toString() : kind + "(" + size + ")";
    }
}
