package dev.tributary.connection.jdbc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Microsoft SQL Server and Azure SQL. */
final class SqlServerDialect extends Dialect {
    private static final int LONGEST_NVARCHAR = 4000;
    private static final int FIRST_USER_ERROR = 50_000;
    private static final int LOCK_TIMEOUT = 1222;
    private static final int OVERFLOW = 8115;
    /** A database that allows no snapshots, a linked server, and a memory-optimized table. */
    private static final Set<Integer> OUTSIDE_SNAPSHOT = Set.of(3952, 7420, 41332);
    /** The edition of a dedicated pool. */
    static final int SYNAPSE = 6;
    /** Also that of a serverless pool, which has no tables to write. */
    static final int FABRIC = 11;

    private static final String UNICODE = "sendStringParametersAsUnicode";
    private static final String SERVER = "SELECT CAST(SERVERPROPERTY('EngineEdition') AS int), CAST(COLLATIONPROPERTY("
            + "CAST(DATABASEPROPERTYEX(DB_NAME(), 'Collation') AS nvarchar(128)), 'CodePage') AS int)";
    /** Conversions, overflows, NULLs, constraints, keys and lengths, for which the driver has no standard state. */
    private static final Set<Integer> REFUSALS =
            Set.of(220, 232, 241, 242, 245, 511, 515, 547, 550, 1946, 2601, 2627, 2628, 4815, 8114, 8115, 8152, 8169);

    /** Known once a connection has been opened. */
    private volatile int edition;

    private volatile boolean prefersVarchar;
    private volatile SqlServerParameters parameters = new SqlServerParameters(US_ASCII, false);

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

    /** Told not to send Unicode, the driver would put ? for what the code page lacks, so we send varchar ourselves. */
    @Override
    String handOver(String url, Properties properties) {
        prefersVarchar = url.matches("(?is).*;\\s*" + UNICODE + "\\s*=\\s*false\\b.*");
        properties.setProperty(UNICODE, "true");
        return url;
    }

    @Override
    @Nullable
    Connection connect(Driver driver, String url, Properties properties) throws SQLException {
        return SqlServerSignIn.connect(driver, url, properties);
    }

    /**
     * Without ANSI_WARNINGS the server cuts text silently; with NOCOUNT it does not say whether a key matched; and with
     * XACT_ABORT any refusal ends the transaction.
     */
    @Override
    void prepare(Connection connection) throws SQLException {
        int[] server = Sql.list(connection, SERVER, row -> new int[] {row.getInt(1), row.getInt(2)})
                .get(0);
        edition = server[0];
        parameters = new SqlServerParameters(SqlServerParameters.charsetOf(server[1]), prefersVarchar);
        Sql.execute(
                connection, "SET ANSI_WARNINGS ON; SET NOCOUNT OFF" + (isWarehouse() ? "" : "; SET XACT_ABORT OFF"));
    }

    private boolean isWarehouse() {
        return edition == SYNAPSE || edition == FABRIC;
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
        return defaultThenDbo(null, connection.getSchema());
    }

    @Override
    List<Table.Home> searchPath(String catalog, Connection connection) throws SQLException {
        String inThatDatabase = "EXEC " + quote(catalog) + ".sys.sp_executesql N'SELECT SCHEMA_NAME()'";
        return defaultThenDbo(catalog, Sql.texts(connection, inThatDatabase).get(0));
    }

    /** A user who signs in through a Windows group may have no default schema. */
    private static List<Table.Home> defaultThenDbo(@Nullable String catalog, @Nullable String schema) {
        return Stream.of(schema, "dbo")
                .filter(Objects::nonNull)
                .distinct()
                .map(name -> new Table.Home(catalog, name))
                .toList();
    }

    /** The driver leaves out dbo, and does not escape the name. */
    @Override
    List<String> schemasOf(String catalog, Connection connection) throws SQLException {
        return Sql.texts(connection, "SELECT name FROM " + quote(catalog) + ".sys.schemas");
    }

    @Override
    List<DbColumn> describe(Relation relation, String sql, Connection connection) throws SQLException {
        return SqlServerDescription.of(sql, relation.arguments(), this, connection);
    }

    /** Not text: even BIN2 ignores trailing spaces, and orders a varchar by its code page. Nor a uniqueidentifier, which sorts from its end. */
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
            case DATE, TIMESTAMP -> SqlServerParameters.gregorian(type);
            case STRING -> parameters.forText();
            default -> super.setter(type);
        };
    }

    @Override
    public Setter setter(Type type, DbColumn column) {
        return parameters.against(column.typeName(), type, setter(type));
    }

    @Override
    public List<Setter> setters(List<Type> types, PreparedStatement statement) throws SQLException {
        return parameters.forStatement(types, statement, this);
    }

    @Override
    public boolean ignoresPadding() {
        return true;
    }

    @Override
    public Transactions transactions() {
        return new SqlServerTransactions(isWarehouse());
    }

    @Override
    public Loading loading(Table table, Connection connection) {
        return new SqlServerLoading(table, connection, this, edition);
    }

    /** Neither enforces a key. Synapse takes no CREATE TABLE in a transaction, and Fabric lacks NVARCHAR. */
    @Override
    public void checkNew(String table, List<String> columns) {
        if (isWarehouse()) {
            throw new Mistake(
                    "there is no table \"" + table
                            + "\", and create cannot make one on Synapse or Fabric, whose types and keys are not SQL Server's. Create it first, in a <sql auto-commit=\"true\">.");
        }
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
        if (code == OVERFLOW && reason(failure).contains("IDENTITY")) {
            return false;
        }
        return REFUSALS.contains(code) || code >= FIRST_USER_ERROR || super.isRefusal(failure);
    }

    @Override
    boolean isLockTimeout(SQLException failure) {
        return innermost(failure).getErrorCode() == LOCK_TIMEOUT;
    }

    @Override
    public String reason(SQLException failure) {
        return super.reason(failure)
                + (OUTSIDE_SNAPSHOT.contains(innermost(failure).getErrorCode())
                        ? ". Set snapshot=\"false\" on this source or lookup, to read it apart from the others"
                        : "");
    }
}
