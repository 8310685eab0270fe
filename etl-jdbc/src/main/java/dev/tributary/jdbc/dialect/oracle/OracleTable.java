package dev.tributary.jdbc.dialect.oracle;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.ValueLimit;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Writing to Oracle. */
final class OracleTable extends TableRules {
    /** The scale of a FLOAT, whose precision is in bits, and of a NUMBER with no size. */
    private static final int NO_SCALE = -127;

    private static final double DIGITS_IN_A_BIT = 0.30103;

    OracleTable(Table table, Connection connection, JdbcDialect dialect) {
        super(table, connection, dialect);
    }

    @Override
    public List<ValueLimit> limits(DbColumn column, Type type) throws SQLException {
        List<ValueLimit> limits = super.limits(column, type);
        if (type.isText() || type.kind() == Kind.BINARY) {
            String reason =
                    "is empty, and Oracle would keep NULL in its place. If that is meant, derive it with NULLIF";
            limits.add(ValueLimit.of(ErrorCode.CONVERSION, reason, (values, row) -> values.length(row) > 0));
        }
        if (column.isOfType("char", "varchar2", "clob", "long")) {
            addCharacterSet(limits);
        }
        if (column.isOfType("number", "float")) {
            if (type.kind() == Kind.FLOAT64) {
                limits.add(ValueLimit.finite());
            }
            if (column.isOfType("float") || (column.scale() == NO_SCALE && column.precision() > 0)) {
                limits.add(ValueLimit.digits(type, (int) Math.ceil(column.precision() * DIGITS_IN_A_BIT)));
            } else if (column.scale() != NO_SCALE && column.scale() < 0) {
                limits.add(ValueLimit.places(type, column.scale()));
            }
        }
        return limits;
    }

    /** Oracle puts ¿ for a character that its set lacks. Of those sets, these are the ones that Java names alike. */
    private void addCharacterSet(List<ValueLimit> limits) throws SQLException {
        String sql = "SELECT VALUE FROM NLS_DATABASE_PARAMETERS WHERE PARAMETER = 'NLS_CHARACTERSET'";
        String name = first(sql, null).orElseThrow();
        String inJava = name.replaceFirst("^\\w+8MSWIN(125\\d)$", "windows-$1")
                .replaceFirst("^\\w+8ISO8859P(\\d+)$", "ISO-8859-$1")
                .replace("US7ASCII", "US-ASCII");
        if (!inJava.equals(name) && Charset.isSupported(inJava)) {
            limits.add(ValueLimit.encodable(Charset.forName(inJava), "the database's character set, " + name + ","));
        }
    }
}
