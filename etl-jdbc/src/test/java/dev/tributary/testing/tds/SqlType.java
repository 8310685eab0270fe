package dev.tributary.testing.tds;

import java.nio.charset.Charset;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Locale;

/**
 * A T-SQL type.
 *
 * @param size in characters, bytes or digits, or {@link #MAX}
 */
record SqlType(Kind kind, int size, int scale) {
    static final int MAX = -1;
    static final Charset CODE_PAGE = Charset.forName("windows-1252");
    static final SqlType INT = new SqlType(Kind.INT, 0, 0);
    static final SqlType NAME = new SqlType(Kind.NVARCHAR, 128, 0);

    /** With its code in TDS, its width there if that is fixed, and the H2 type that stores it. */
    enum Kind {
        BIT(0x68, 1, "BOOLEAN"),
        TINYINT(0x26, 1, "SMALLINT"),
        SMALLINT(0x26, 2, "SMALLINT"),
        INT(0x26, 4, "INTEGER"),
        BIGINT(0x26, 8, "BIGINT"),
        REAL(0x6D, 4, "REAL"),
        FLOAT(0x6D, 8, "DOUBLE PRECISION"),
        MONEY(0x6E, 8, "NUMERIC(19,4)"),
        DATETIME(0x6F, 8, "TIMESTAMP(7)"),
        UNIQUEIDENTIFIER(0x24, 16, "UUID"),
        DECIMAL(0x6A, 0, "NUMERIC({size},{scale})"),
        NUMERIC(0x6C, 0, "NUMERIC({size},{scale})"),
        DATE(0x28, 0, "DATE"),
        TIME(0x29, 0, "TIME({scale})"),
        DATETIME2(0x2A, 0, "TIMESTAMP({scale})"),
        DATETIMEOFFSET(0x2B, 0, "TIMESTAMP({scale}) WITH TIME ZONE"),
        CHAR(0xAF, 0, "CHAR({size})"),
        VARCHAR(0xA7, 0, "VARCHAR({size})"),
        NCHAR(0xEF, 0, "CHAR({size})"),
        NVARCHAR(0xE7, 0, "VARCHAR({size})"),
        VARBINARY(0xA5, 0, "VARBINARY({size})");

        final int code;
        final int width;
        private final String stored;

        Kind(int code, int width, String stored) {
            this.code = code;
            this.width = width;
            this.stored = stored;
        }
    }

    static SqlType parse(Tokens tokens) {
        String name = tokens.take("DOUBLE PRECISION") ? "FLOAT" : tokens.next().word();
        Kind kind = Arrays.stream(Kind.values())
                .filter(each -> each.name().equals(name.equals("INTEGER") ? "INT" : name))
                .findFirst()
                .orElseThrow(() -> new NotUnderstood("the type " + name));
        int[] sizes = tokens.at("(")
                ? tokens.group().split().stream()
                        .mapToInt(size -> size.take("MAX") ? MAX : Integer.parseInt(size.toString()))
                        .toArray()
                : new int[0];
        return switch (kind) {
            case DECIMAL, NUMERIC ->
                new SqlType(kind, sizes.length > 0 ? sizes[0] : 18, sizes.length > 1 ? sizes[1] : 0);
            case TIME, DATETIME2, DATETIMEOFFSET -> new SqlType(kind, 0, sizes.length > 0 ? sizes[0] : 7);
            case FLOAT -> new SqlType(sizes.length > 0 && sizes[0] <= 24 ? Kind.REAL : kind, 0, 0);
            default -> new SqlType(kind, sizes.length > 0 ? sizes[0] : 30, 0);
        };
    }

    /** For a value that H2 has worked out. */
    static SqlType of(ResultSetMetaData result, int column) throws SQLException {
        int size = result.getPrecision(column);
        return switch (result.getColumnType(column)) {
            case Types.BOOLEAN -> new SqlType(Kind.BIT, 0, 0);
            case Types.NULL, Types.TINYINT, Types.SMALLINT, Types.INTEGER -> INT;
            case Types.BIGINT -> new SqlType(Kind.BIGINT, 0, 0);
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> new SqlType(Kind.FLOAT, 0, 0);
            case Types.NUMERIC, Types.DECIMAL -> new SqlType(Kind.DECIMAL, Math.min(38, size), result.getScale(column));
            case Types.CHAR, Types.VARCHAR -> new SqlType(Kind.NVARCHAR, size > 4000 ? MAX : size, 0);
            case Types.VARBINARY -> new SqlType(Kind.VARBINARY, MAX, 0);
            case Types.DATE -> new SqlType(Kind.DATE, 0, 0);
            case Types.TIME -> new SqlType(Kind.TIME, 0, 7);
            case Types.TIMESTAMP -> new SqlType(Kind.DATETIME2, 0, 7);
            case Types.TIMESTAMP_WITH_TIMEZONE -> new SqlType(Kind.DATETIMEOFFSET, 0, 7);
            default -> throw new NotUnderstood("a result of type " + result.getColumnTypeName(column));
        };
    }

    boolean isUnicode() {
        return kind == Kind.NCHAR || kind == Kind.NVARCHAR;
    }

    boolean isText() {
        return isUnicode() || kind == Kind.CHAR || kind == Kind.VARCHAR;
    }

    /** Whether a value's length takes more than a byte. */
    boolean isLong() {
        return isText() || kind == Kind.VARBINARY;
    }

    String inH2() {
        return kind.stored
                .replace("{size}", "" + (size == MAX ? 1_000_000_000 : size))
                .replace("{scale}", "" + scale);
    }

    /** What the server keeps of a value: a datetime counts 300ths of a second, and a code page lacks some letters. */
    Object narrow(Object value) {
        if (kind == Kind.DATETIME && value instanceof LocalDateTime time) {
            return time.withNano(0).plusNanos(nanosOf(Math.round(time.get(ChronoField.NANO_OF_SECOND) * 3e-7)));
        }
        return value instanceof String text && isText() && !isUnicode()
                ? new String(text.getBytes(CODE_PAGE), CODE_PAGE)
                : value;
    }

    /** As a datetime2 has 300ths of a second, from compatibility level 130 on. */
    static long nanosOf(long threeHundredths) {
        return Math.round(threeHundredths * 1e5 / 3) * 100;
    }

    @Override
    public String toString() {
        String name = kind.name().toLowerCase(Locale.ROOT);
        return switch (kind) {
            case DECIMAL, NUMERIC -> name + "(" + size + "," + scale + ")";
            case TIME, DATETIME2, DATETIMEOFFSET -> name + "(" + scale + ")";
            default -> isLong() ? name + "(" + (size == MAX ? "max" : "" + size) + ")" : name;
        };
    }
}
