package dev.tributary.connection.jdbc;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.value.Ticks;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * Sends a value in the type of the column that it meets. The server would otherwise convert the column: a varchar key to
 * nvarchar, which scans the table, and a datetime's .003 to the datetime2 .0033333, which equals no value that was read.
 *
 * @param codePage that of the database, in which a varchar is sent
 * @param prefersVarchar whether the URL asks for varchar wherever nothing is lost by it
 */
record SqlServerParameters(Charset codePage, boolean prefersVarchar) {
    static final int UTF_8_CODE_PAGE = 65_001;

    private static final long TICKS_PER_MILLISECOND = Ticks.PER_SECOND / 1000;

    private static final long FIRST_DATETIME = LocalDate.of(1753, 1, 1).toEpochDay() * Ticks.PER_DAY;

    /** A collation for Unicode alone has code page 0. */
    static Charset charsetOf(int page) {
        return page == 0
                ? US_ASCII
                : page == UTF_8_CODE_PAGE
                        ? UTF_8
                        : Charset.forName((Charset.isSupported("windows-" + page) ? "windows-" : "IBM") + page);
    }

    /** Whether a datetime, which counts in 300ths of a second, is shown as this value. */
    static boolean isDatetime(long ticks) {
        long last = Math.floorMod(ticks, 10 * TICKS_PER_MILLISECOND);
        return last == 0 || last == 3 * TICKS_PER_MILLISECOND || last == 7 * TICKS_PER_MILLISECOND;
    }

    /** The driver's calendar is Julian before 1583, and lacks ten days of 1582. */
    static Setter gregorian(Type type) {
        long first = LocalDate.of(1583, 1, 1).toEpochDay() * (type.kind() == Kind.DATE ? 1 : Ticks.PER_DAY);
        Setter usual = Setter.standard(type);
        Setter text = Setter.asText(type);
        return (statement, parameter, values, row) -> (values.isNull(row) || values.getLong(row) >= first
                        ? usual
                        : text)
                .set(statement, parameter, values, row);
    }

    Setter forText() {
        return prefersVarchar ? varcharIfWhole() : Setter.standard(Type.STRING);
    }

    /** {@code usual} serves where the column's type makes no difference. */
    Setter against(String columnType, Type type, Setter usual) {
        if (type.isText() && (columnType.equals("varchar") || columnType.equals("char"))) {
            return varcharIfWhole();
        }
        return type.kind() == Kind.TIMESTAMP && columnType.equals("datetime") ? asDatetime(usual) : usual;
    }

    /** Asks the server what each parameter meets. It cannot tell for a statement that uses a temporary table. */
    List<Setter> forStatement(List<Type> types, PreparedStatement statement, Dialect dialect) throws SQLException {
        List<Setter> setters =
                new ArrayList<>(types.stream().map(dialect::setter).toList());
        if (types.stream().noneMatch(type -> type.isText() || type.kind() == Kind.TIMESTAMP)) {
            return setters;
        }
        try {
            ParameterMetaData met = statement.getParameterMetaData();
            for (int at = 0; at < Math.min(types.size(), met.getParameterCount()); at++) {
                setters.set(at, against(met.getParameterTypeName(at + 1), types.get(at), setters.get(at)));
            }
        } catch (SQLException cannotTell) {
            if (dialect.isFatal(cannotTell)) {
                throw cannotTell;
            }
        }
        return setters;
    }

    /** The driver makes nvarchar of any string, but not of a stream. */
    private Setter varcharIfWhole() {
        CharsetEncoder encoder = codePage.newEncoder();
        return Setter.orNull(Types.VARCHAR, (statement, parameter, values, row) -> {
            String text = values.getString(row);
            if (encoder.canEncode(text)) {
                statement.setObject(parameter, new ByteArrayInputStream(text.getBytes(codePage)), Types.VARCHAR);
            } else {
                statement.setString(parameter, text);
            }
        });
    }

    /** Text takes the column's type, and with a T means the same in every language. Other values are not to be rounded. */
    private static Setter asDatetime(Setter exact) {
        TextFormatter text = TextFormatter.of(Type.TIMESTAMP);
        return Setter.orNull(Types.VARCHAR, (statement, parameter, values, row) -> {
            if (values.getLong(row) >= FIRST_DATETIME && isDatetime(values.getLong(row))) {
                statement.setString(parameter, text.toString(values, row).replace(' ', 'T'));
            } else {
                exact.set(statement, parameter, values, row);
            }
        });
    }
}
