package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Writing to H2. */
final class H2Loading extends Loading {

    private static final String OF_COLUMN =
            " FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND COLUMN_NAME = ?";

    H2Loading(Table table, Connection connection, Dialect dialect) {
        super(table, connection, dialect);
    }

    /** DECFLOAT(n) rounds to n digits. */
    @Override
    public List<ValueLimit> limits(Target target) throws SQLException {
        Type type = target.type();
        int digits = target.column().precision();
        if (!target.column().isOfType("decfloat") || digits >= Type.MOST_DIGITS) {
            return super.limits(target);
        }
        return List.of(ValueLimit.digits(type, digits));
    }

    @Override
    public boolean acceptsValues(DbColumn identity) throws SQLException {
        return !Sql.texts(connection, "SELECT IDENTITY_GENERATION" + OF_COLUMN, schema(), table.name(), identity.name())
                .contains("ALWAYS");
    }

    @Override
    public String overridingClause() {
        return " OVERRIDING SYSTEM VALUE";
    }

    @Override
    public Optional<String> catchUp(DbColumn identity) throws SQLException {
        String column = dialect.quote(identity.name());
        String next = "(SELECT MAX(" + column + ") FROM " + table.sql() + ") + IDENTITY_INCREMENT";
        return Sql.texts(
                        connection,
                        "SELECT " + next + OF_COLUMN + " AND IDENTITY_INCREMENT > 0 AND IDENTITY_BASE < " + next,
                        schema(),
                        table.name(),
                        identity.name())
                .stream()
                .findFirst()
                .map(value -> "ALTER TABLE " + table.sql() + " ALTER COLUMN " + column + " RESTART WITH " + value);
    }
}
