package dev.tributary.jdbc.dialect.sqlserver;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.value.Ticks;
import dev.tributary.jdbc.dialect.Setter;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.sql.Types;
import java.time.LocalDate;

/** The values that SQL Server's driver would change, or send in a type that makes the server convert a column. */
final class SqlServerSetters {
    static final int UTF_8_CODE_PAGE = 65_001;
    private static final long MILLISECOND = Ticks.PER_SECOND / 1000;
    private static final long FIRST_DATETIME = LocalDate.of(1753, 1, 1).toEpochDay() * Ticks.PER_DAY;

    private SqlServerSetters() {}

    /** A collation for Unicode alone has code page 0. */
    static Charset charsetOf(int page) {
        return switch (page) {
            case 0 -> US_ASCII;
            case UTF_8_CODE_PAGE -> UTF_8;
            default -> Charset.forName((Charset.isSupported("windows-" + page) ? "windows-" : "IBM") + page);
        };
    }

    /** Whether a datetime, which counts in 300ths of a second, is shown as this value. */
    static boolean isDatetime(long ticks) {
        long last = Math.floorMod(ticks, 10 * MILLISECOND);
        return last == 0 || last == 3 * MILLISECOND || last == 7 * MILLISECOND;
    }

    /** The driver's calendar is Julian before 1583, and lacks ten days of 1582. */
    static Setter gregorian(Type type) {
        long first = LocalDate.of(1583, 1, 1).toEpochDay() * (type.kind() == Kind.DATE ? 1 : Ticks.PER_DAY);
        Setter usual = Setter.standard(type);
        Setter text = Setter.asText(type);
        return (to, index, values, row) ->
                (values.isNull(row) || values.getLong(row) >= first ? usual : text).set(to, index, values, row);
    }

    /** The driver makes nvarchar of any string, but not of a stream. */
    static Setter varcharIfWhole(Charset codePage) {
        CharsetEncoder encoder = codePage.newEncoder();
        return Setter.orNull(Types.VARCHAR, (to, index, values, row) -> {
            String text = values.getString(row);
            if (encoder.canEncode(text)) {
                to.setObject(index, new ByteArrayInputStream(text.getBytes(codePage)), Types.VARCHAR);
            } else {
                to.setString(index, text);
            }
        });
    }

    /** Text takes the column's type, and with a T means the same in every language. Other values are not to be rounded. */
    static Setter asDatetime(Setter exact) {
        TextFormatter text = TextFormatter.of(Type.TIMESTAMP);
        return Setter.orNull(Types.VARCHAR, (to, index, values, row) -> {
            if (values.getLong(row) >= FIRST_DATETIME && isDatetime(values.getLong(row))) {
                to.setString(index, text.toString(values, row).replace(' ', 'T'));
            } else {
                exact.set(to, index, values, row);
            }
        });
    }
}
