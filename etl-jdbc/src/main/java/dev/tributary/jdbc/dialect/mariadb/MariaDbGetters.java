package dev.tributary.jdbc.dialect.mariadb;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.TypeMapping.Getter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values that MariaDB's driver or MySQL's would get wrong. One that we have no value for is text, and so a row error. */
final class MariaDbGetters {
    private static final Pattern TIME_OF_DAY = Pattern.compile("([01]\\d|2[0-3]):.*");

    private MariaDbGetters() {}

    /** A TIME is a span, such as -30:00:00. Older versions of MySQL's driver have its sign only in the bytes. */
    static Getter time(int index, boolean mySql) {
        return rows -> {
            String text = rows.getString(index);
            if (text == null || !TIME_OF_DAY.matcher(text).matches()) {
                return text;
            }
            return mySql && isNegative(rows.getBytes(index)) ? "-" + text : LocalTime.parse(text);
        };
    }

    private static boolean isNegative(byte[] time) {
        return time.length > 0 && (time[0] == 1 || time[0] == '-');
    }

    /** For a date with zeros in it a driver throws, or gives NULL or the year 1, as its options say. */
    static Getter date(int index, Getter usual) {
        return rows -> {
            try {
                return usual.apply(rows) instanceof TemporalAccessor moment && moment.get(ChronoField.YEAR) != 1
                        ? moment
                        : textOf(rows, index);
            } catch (SQLException | DateTimeException hasZeros) {
                return textOf(rows, index);
            }
        };
    }

    private static @Nullable String textOf(ResultSet rows, int index) throws SQLException {
        try {
            return rows.getString(index);
        } catch (SQLDataException partlyZero) {
            return "a date with a month or day of 00";
        }
    }

    /** The server spells the result of some functions, such as MAX, in digits, and still calls it a BIT. */
    static Getter bits(DbColumn column) {
        int width = column.precision();
        return rows -> {
            byte[] bytes = rows.getBytes(column.index());
            if (bytes == null) {
                return null;
            }
            BigInteger bits = new BigInteger(1, bytes);
            boolean isSpelt = bytes.length != (width + Byte.SIZE - 1) / Byte.SIZE || bits.bitLength() > width;
            if (!isSpelt
                    && new String(bytes, US_ASCII).matches("\\d+")
                    && rows.getMetaData().getTableName(column.index()).isEmpty()) {
                throw new SQLException("the server does not say whether " + column.name() + " is " + bits + " or "
                        + new String(bytes, US_ASCII) + ". Make the BIT a number first, as in MAX(bits + 0)");
            }
            BigDecimal number = isSpelt ? new BigDecimal(new String(bytes, US_ASCII)) : new BigDecimal(bits);
            return width > 1 ? number : (Object) (number.signum() != 0);
        };
    }
}
