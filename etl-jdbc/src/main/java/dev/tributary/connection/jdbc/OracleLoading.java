package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.ErrorCode;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writing to Oracle. */
final class OracleLoading extends Loading {
    /** The scale of a FLOAT, whose precision is in bits, and of a NUMBER with no size. */
    private static final int NO_SCALE = -127;

    private static final double DIGITS_IN_A_BIT = 0.30103;

    OracleLoading(Table table, Connection connection, Dialect dialect) {
        super(table, connection, dialect);
    }

    @Override
    public List<ValueLimit> limits(Target target) throws SQLException {
        List<ValueLimit> limits = new ArrayList<>(super.limits(target));
        DbColumn column = target.column();
        Type type = target.type();
        if (type.isText() || type.kind() == Kind.BINARY) {
            limits.add(ValueLimit.of(
                    (values, row) -> values.length(row) > 0,
                    ErrorCode.CONVERSION,
                    "is empty, and Oracle would keep NULL in its place. If that is meant, derive it with NULLIF"));
        }
        if (column.isOfType("char", "varchar2", "clob", "long")) {
            limits.addAll(characterSet());
        }
        if (column.isOfType("number", "float")) {
            limits.addAll(ofNumber(type, column));
        }
        return limits;
    }

    private static List<ValueLimit> ofNumber(Type type, DbColumn column) {
        List<ValueLimit> limits = new ArrayList<>();
        if (type.kind() == Kind.FLOAT64) {
            limits.add(ValueLimit.finite());
        }
        if (column.isOfType("float") || (column.scale() == NO_SCALE && column.precision() > 0)) {
            limits.add(ValueLimit.digits(type, (int) Math.ceil(column.precision() * DIGITS_IN_A_BIT)));
        } else if (column.scale() != NO_SCALE && column.scale() < 0) {
            limits.add(ValueLimit.of(
                    (values, row) -> {
                        BigDecimal number = type.kind() == Kind.FLOAT64
                                ? ExactNumbers.shortest(values.getDouble(row))
                                : Values.getDecimal(type, values, row);
                        return number.signum() == 0
                                || number.stripTrailingZeros().scale() <= column.scale();
                    },
                    ErrorCode.TRUNCATION,
                    "would be rounded to a multiple of " + BigDecimal.TEN.pow(-column.scale())));
        }
        return limits;
    }

    /** Oracle puts ¿ for a character that its set lacks. Of those sets, these are the ones that Java names alike. */
    private List<ValueLimit> characterSet() throws SQLException {
        String name = Sql.texts(
                        connection, "SELECT VALUE FROM NLS_DATABASE_PARAMETERS WHERE PARAMETER = 'NLS_CHARACTERSET'")
                .get(0);
        String inJava = name.replaceFirst("^\\w+8MSWIN(125\\d)$", "windows-$1")
                .replaceFirst("^\\w+8ISO8859P(\\d+)$", "ISO-8859-$1")
                .replace("US7ASCII", "US-ASCII");
        if (inJava.equals(name) || !Charset.isSupported(inJava)) {
            return List.of();
        }
        CharsetEncoder encoder = Charset.forName(inJava).newEncoder();
        return List.of(ValueLimit.of(
                (values, row) -> encoder.canEncode(values.getString(row)),
                ErrorCode.CONVERSION,
                "has a character that the database's character set, " + name + ", lacks"));
    }

    @Override
    public Map<String, List<String>> constraints() throws SQLException {
        return grouped(
                "SELECT CONSTRAINT_NAME, COLUMN_NAME FROM ALL_CONS_COLUMNS WHERE OWNER = ? AND TABLE_NAME = ? ORDER BY POSITION",
                schema(),
                table.name());
    }
}
