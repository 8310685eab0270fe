package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Microsoft SQL Server and Azure SQL. */
final class SqlServerDialect extends Dialect {
    private static final int LONGEST_NVARCHAR = 4000;
    private static final int FIRST_USER_ERROR = 50_000;
    /** Conversions, overflows, NULLs, constraints, keys and lengths, for which the driver has no standard state. */
    private static final Set<Integer> REFUSALS =
            Set.of(220, 232, 241, 242, 245, 515, 547, 550, 1946, 2601, 2627, 2628, 4815, 8114, 8115, 8152, 8169);

    @Override
    DriverArtifact driver() {
        return new DriverArtifact(
                "com.microsoft.sqlserver.jdbc.SQLServerDriver",
                "com.microsoft.sqlserver",
                "mssql-jdbc",
                "13.6.2.jre11");
    }

    @Override
    Map<String, String> options() {
        return Map.of("applicationName", "Tributary", "responseBuffering", "adaptive", "sendTimeAsDatetime", "false");
    }

    /** Without ANSI_WARNINGS the server cuts text silently; with NOCOUNT it does not say whether a key matched. */
    @Override
    void prepare(Connection connection) throws SQLException {
        Sql.execute(connection, "SET ANSI_WARNINGS ON; SET NOCOUNT OFF");
    }

    /** It takes the VIEW SERVER STATE permission to see another session. */
    @Override
    LockQueries lockQueries() {
        return new LockQueries(
                "SELECT @@SPID, CAST(SERVERPROPERTY('ServerName') AS nvarchar(128))",
                "SELECT blocking_session_id FROM sys.dm_exec_requests WHERE session_id = ? AND blocking_session_id > 0");
    }

    @Override
    Set<SqlSyntax> syntax() {
        return Set.of(SqlSyntax.BRACKETS, SqlSyntax.NESTED_COMMENTS, SqlSyntax.GO);
    }

    @Override
    public String quote(String name) {
        return '[' + name.replace("]", "]]") + ']';
    }

    @Override
    List<Table.Home> searchPath(Connection connection) throws SQLException {
        return Stream.of(connection.getSchema(), "dbo")
                .distinct()
                .map(schema -> new Table.Home(null, schema))
                .toList();
    }

    /** Not text, whose binary collations ignore trailing spaces, nor a uniqueidentifier, which sorts from its end. */
    @Override
    public Optional<String> orderBy(DbColumn column, boolean descending, Connection connection) {
        return orderByValue(column, descending);
    }

    @Override
    public Type typeOf(DbColumn column) {
        return switch (column.typeName()) {
            case "uniqueidentifier" -> Type.UUID;
            case "datetimeoffset" -> Type.TIMESTAMPTZ;
            default -> super.typeOf(column);
        };
    }

    @Override
    public Setter setter(Type type) {
        return switch (type.kind()) {
            // Text in these forms means the same in every language, and the server converts it to the other side's
            // type.
            case TIME, TIMESTAMPTZ -> Setter.asText(type);
            default -> super.setter(type);
        };
    }

    @Override
    public boolean ignoresPadding() {
        return true;
    }

    @Override
    public Loading loading(Table table, Connection connection) {
        return new SqlServerLoading(table, connection, this);
    }

    @Override
    public String ddlOf(Type type, boolean isKey) {
        return switch (type.kind()) {
            case BOOLEAN -> "BIT";
            case STRING ->
                "NVARCHAR("
                        + (type.size() > 0 && type.size() <= LONGEST_NVARCHAR
                                ? String.valueOf(type.size())
                                : isKey ? "450" : "MAX")
                        + (isKey ? ") COLLATE Latin1_General_100_BIN2" : ")");
            case BINARY -> isKey ? "VARBINARY(900)" : "VARBINARY(MAX)";
            case TIMESTAMP -> "DATETIME2(7)";
            case TIMESTAMPTZ -> "DATETIMEOFFSET(7)";
            case UUID -> "UNIQUEIDENTIFIER";
            default -> super.ddlOf(type, isKey);
        };
    }

    @Override
    public boolean isRefusal(SQLException failure) {
        int code = innermost(failure).getErrorCode();
        return REFUSALS.contains(code) || code >= FIRST_USER_ERROR || super.isRefusal(failure);
    }

    @Override
    boolean undoesDefinitions() {
        return true;
    }
}
