package dev.tributary.connection.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Writing to Derby. */
final class DerbyLoading extends Loading {
    private static final String OF_TABLE =
            " JOIN SYS.SYSSCHEMAS s ON s.SCHEMAID = t.SCHEMAID" + " WHERE s.SCHEMANAME = ? AND t.TABLENAME = ?";
    private static final String OF_COLUMN = " FROM SYS.SYSCOLUMNS c JOIN SYS.SYSTABLES t ON t.TABLEID = c.REFERENCEID"
            + OF_TABLE + " AND c.COLUMNNAME = ?";
    /** The catalogue describes an index or a check with its columns' numbers, as in BTREE (1, 3). */
    private static final String CONSTRAINTS = """
            SELECT c.CONSTRAINTNAME, COALESCE(CAST(i.DESCRIPTOR AS VARCHAR(999)), CAST(h.REFERENCEDCOLUMNS AS VARCHAR(999)))
            FROM SYS.SYSCONSTRAINTS c JOIN SYS.SYSTABLES t ON t.TABLEID = c.TABLEID
            LEFT JOIN SYS.SYSCHECKS h ON h.CONSTRAINTID = c.CONSTRAINTID
            LEFT JOIN SYS.SYSKEYS k ON k.CONSTRAINTID = c.CONSTRAINTID
            LEFT JOIN SYS.SYSFOREIGNKEYS f ON f.CONSTRAINTID = c.CONSTRAINTID
            LEFT JOIN SYS.SYSCONGLOMERATES i ON i.CONGLOMERATEID = COALESCE(k.CONGLOMERATEID, f.CONGLOMERATEID)""";

    private static final Pattern NUMBER = Pattern.compile("\\d+");

    DerbyLoading(Table table, Connection connection, Dialect dialect) {
        super(table, connection, dialect);
    }

    @Override
    public String placeholder(Target target) {
        return dialect.placeholder(target.type());
    }

    @Override
    public boolean acceptsValues(DbColumn identity) throws SQLException {
        return !Sql.texts(
                        connection,
                        "SELECT 1" + OF_COLUMN + " AND c.COLUMNDEFAULT IS NOT NULL",
                        schema(),
                        table.name(),
                        identity.name())
                .isEmpty();
    }

    @Override
    public boolean canOverrideIdentity() {
        return false;
    }

    @Override
    public Optional<String> catchUp(DbColumn identity) throws SQLException {
        String column = dialect.quote(identity.name());
        String most = "(SELECT MAX(" + column + ") FROM " + table.sql() + ")";
        String sql = "SELECT " + most + " + c.AUTOINCREMENTINC" + OF_COLUMN + " AND c.AUTOINCREMENTINC > 0 AND " + most
                + " >= SYSCS_UTIL.SYSCS_PEEK_AT_IDENTITY(s.SCHEMANAME, t.TABLENAME)";
        return Sql.texts(connection, sql, schema(), table.name(), identity.name()).stream()
                .findFirst()
                .map(next -> "ALTER TABLE " + table.sql() + " ALTER COLUMN " + column + " RESTART WITH " + next);
    }

    @Override
    public Map<String, List<String>> constraints() throws SQLException {
        Map<String, List<String>> constraints = new TreeMap<>(grouped(CONSTRAINTS + OF_TABLE, schema(), table.name()));
        constraints.replaceAll((name, described) -> NUMBER.matcher(described.get(0))
                .results()
                .map(number -> table.columns()
                        .get(Integer.parseInt(number.group()) - 1)
                        .name())
                .toList());
        return constraints;
    }
}
