package dev.tributary.jdbc.dialect.sqlserver;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.dialect.Dialect.ErrorKind;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.Arguments;
import dev.tributary.jdbc.dialect.Catalogue;
import dev.tributary.jdbc.dialect.CopyRules;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.Hook;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Setter;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.Transactions;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Microsoft SQL Server and Azure SQL. */
public final class SqlServerDialect extends JdbcDialect {
    /** The edition of a dedicated pool. */
    static final int SYNAPSE = 6;

    /** Also that of a serverless pool, which has no tables to write. */
    static final int FABRIC = 11;

    private static final int LONGEST_NVARCHAR = 4000;
    private static final int SNAPSHOT_ISOLATION = 0x1000;
    private static final int FIRST_USER_ERROR = 50_000;
    private static final int OVERFLOW = 8115;

    /** A database that allows no snapshots, a linked server, and a memory-optimized table. */
    private static final Set<Integer> OUTSIDE_SNAPSHOT = Set.of(3952, 7420, 41332);

    private static final String UNICODE = "sendStringParametersAsUnicode";
    private static final String SERVER =
            "SELECT CAST(SERVERPROPERTY('EngineEdition') AS int), CAST(COLLATIONPROPERTY(CAST(DATABASEPROPERTYEX(DB_NAME(), 'Collation') AS nvarchar(128)), 'CodePage') AS int)";

    // Known once a connection has been opened.
    private volatile int edition;
    private volatile boolean prefersVarchar;
    private volatile Charset codePage = US_ASCII;

    public SqlServerDialect() {
        driver("com.microsoft.sqlserver.jdbc.SQLServerDriver", "com.microsoft.sqlserver", "mssql-jdbc", "13.6.2.jre11");
        option("applicationName", "Tributary");
        option("responseBuffering", "adaptive");
        option("sendTimeAsDatetime", "false");
        quoteWith('[', ']');
        features(Feature.BRACKETS, Feature.NESTED_COMMENTS, Feature.GO_SEPARATOR, Feature.IGNORES_PADDING);
        features(Feature.TRANSACTIONAL_DDL, Feature.ONE_OPEN_RESULT, Feature.REPLACES_SAVEPOINTS);
        // Text is not left to the server to sort: even BIN2 ignores trailing spaces, and orders a varchar by its
        // code page. Nor is a uniqueidentifier, which sorts from its end.
        features(Feature.NULLS_SORT_LOW);
        snapshotLevel(SNAPSHOT_ISOLATION);
        readAs(Type.UUID, "uniqueidentifier");
        readAs(Type.TIMESTAMPTZ, "datetimeoffset");
        // That means the same in every language, and the server converts it to the other side's type.
        sendAsText(Kind.TIME, Kind.TIMESTAMPTZ);
        createAs(Kind.BOOLEAN, "BIT");
        createAs(Kind.TIMESTAMP, "DATETIME2(7)");
        createAs(Kind.TIMESTAMPTZ, "DATETIMEOFFSET(7)");
        createAs(Kind.UUID, "UNIQUEIDENTIFIER");
        hook(Hook.ROLL_BACK_TO, "ROLLBACK TRANSACTION [%s]");
        hook(Hook.OWN_SESSION, "SELECT @@SPID, CAST(SERVERPROPERTY('ServerName') AS nvarchar(128))");
        // It takes the VIEW SERVER STATE permission to see another session.
        hook(
                Hook.BLOCKERS,
                "SELECT blocking_session_id FROM sys.dm_exec_requests WHERE session_id = ? AND blocking_session_id > 0");
        errors().classify(
                        ErrorKind.OTHER,
                        failure -> failure.getErrorCode() == OVERFLOW
                                && failure.toString().contains("IDENTITY"));
        // Conversions, overflows, NULLs, constraints, keys and lengths, for which the driver has no standard state.
        errorCodes(ErrorKind.REFUSAL, 220, 232, 241, 242, 245, 511, 515, 547, 550, 1946, 2601, 2627, 2628, 4815);
        errorCodes(ErrorKind.REFUSAL, 8114, OVERFLOW, 8152, 8169);
        errors().classify(ErrorKind.REFUSAL, failure -> failure.getErrorCode() >= FIRST_USER_ERROR);
        errorCodes(ErrorKind.LOCK_TIMEOUT, 1222);
        errors().reword((failure, reason) -> OUTSIDE_SNAPSHOT.contains(failure.getErrorCode())
                ? reason + ". Set snapshot=\"false\" on this source or lookup, to read it apart from the others"
                : reason);
    }

    @Override
    public boolean linksToDriver() {
        return true;
    }

    /** Told not to send Unicode, the driver would put ? for what the code page lacks, so we send varchar ourselves. */
    @Override
    public @Nullable Connection connect(Driver driver, String url, Properties properties) throws SQLException {
        prefersVarchar = url.matches("(?is).*;\\s*" + UNICODE + "\\s*=\\s*false\\b.*");
        properties.setProperty(UNICODE, "true");
        return SqlServerSignIn.connect(driver, url, properties);
    }

    /**
     * Without ANSI_WARNINGS the server cuts text silently; with NOCOUNT it does not say whether a key matched; and with
     * XACT_ABORT any refusal ends the transaction.
     */
    @Override
    public void prepare(Connection connection) throws SQLException {
        int[] server = Sql.list(connection, SERVER, row -> new int[] {row.getInt(1), row.getInt(2)})
                .get(0);
        edition = server[0];
        codePage = SqlServerSetters.charsetOf(server[1]);
        String unlessWarehouse = isWarehouse() ? "" : "; SET XACT_ABORT OFF";
        Sql.execute(connection, "SET ANSI_WARNINGS ON; SET NOCOUNT OFF" + unlessWarehouse);
    }

    private boolean isWarehouse() {
        return edition == SYNAPSE || edition == FABRIC;
    }

    @Override
    public boolean tidiesAfterProcedures() {
        return true;
    }

    @Override
    public List<Table.Home> searchPath(Connection connection) throws SQLException {
        return defaultThenDbo(null, connection.getSchema());
    }

    @Override
    public List<Table.Home> searchPath(String catalog, Connection connection) throws SQLException {
        String inThatDatabase = "EXEC " + quote(catalog) + ".sys.sp_executesql N'SELECT SCHEMA_NAME()'";
        return defaultThenDbo(catalog, Sql.texts(connection, inThatDatabase).get(0));
    }

    /** A user who signs in through a Windows group may have no default schema. */
    private static List<Table.Home> defaultThenDbo(@Nullable String catalog, @Nullable String schema) {
        Table.Home dbo = new Table.Home(catalog, "dbo");
        return schema == null || schema.equals("dbo") ? List.of(dbo) : List.of(new Table.Home(catalog, schema), dbo);
    }

    /** The driver leaves out dbo, and does not escape the name. */
    @Override
    public List<String> schemasOf(String catalog, Connection connection) throws SQLException {
        return Sql.texts(connection, "SELECT name FROM " + quote(catalog) + ".sys.schemas");
    }

    @Override
    public List<DbColumn> describe(String sql, Arguments arguments, Connection connection) throws SQLException {
        return SqlServerDescription.of(sql, arguments.types(), this, connection);
    }

    @Override
    public Setter setter(Type type) {
        return switch (type.kind()) {
            case DATE, TIMESTAMP -> SqlServerSetters.gregorian(type);
            case STRING -> prefersVarchar ? SqlServerSetters.varcharIfWhole(codePage) : super.setter(type);
            default -> super.setter(type);
        };
    }

    @Override
    public Setter setter(Type type, DbColumn column) {
        return against(column.typeName(), type);
    }

    /**
     * Sends a value in the type of the column that it meets. The server would otherwise convert the column: a varchar key to
     * nvarchar, which scans the table, and a datetime's .003 to the datetime2 .0033333, which equals no value that was read.
     */
    private Setter against(String columnType, Type type) {
        if (type.isText() && columnType.matches("varchar|char")) {
            return SqlServerSetters.varcharIfWhole(codePage);
        }
        boolean isDatetime = type.kind() == Kind.TIMESTAMP && columnType.equals("datetime");
        return isDatetime ? SqlServerSetters.asDatetime(setter(type)) : setter(type);
    }

    /** Asks the server what each parameter meets. It cannot tell for a statement that uses a temporary table. */
    @Override
    public List<Setter> setters(List<Type> types, PreparedStatement statement) throws SQLException {
        List<Setter> setters = new ArrayList<>(super.setters(types, statement));
        if (types.stream().noneMatch(type -> type.isText() || type.kind() == Kind.TIMESTAMP)) {
            return setters;
        }
        try {
            ParameterMetaData met = statement.getParameterMetaData();
            for (int at = 0; at < Math.min(types.size(), met.getParameterCount()); at++) {
                setters.set(at, against(met.getParameterTypeName(at + 1), types.get(at)));
            }
        } catch (SQLException cannotTell) {
            if (errors().isFatal(cannotTell)) {
                throw cannotTell;
            }
        }
        return setters;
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
    protected String chosenDdl(Type type, boolean isKey) {
        if (type.isText()) {
            String size = type.size() > 0 && type.size() <= LONGEST_NVARCHAR ? "" + type.size() : isKey ? "450" : "MAX";
            return "NVARCHAR(" + size + ")" + (isKey ? " COLLATE Latin1_General_100_BIN2" : "");
        }
        return type.kind() != Kind.BINARY ? super.chosenDdl(type, isKey) : isKey ? "VARBINARY(900)" : "VARBINARY(MAX)";
    }

    @Override
    public Transactions transactionsOn(Connection connection) {
        return new SqlServerTransactions(connection, this, isWarehouse());
    }

    /** These types read their text alike in every language, which a datetime does not. */
    @Override
    public String literal(Type type, String text) {
        return switch (type.kind()) {
            case BOOLEAN -> text.equals("true") ? "1" : "0";
            case BINARY -> text;
            case STRING -> "N" + super.literal(type, text);
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> "CAST('" + text + "' AS " + ddlOf(type, false) + ")";
            default -> super.literal(type, text);
        };
    }

    @Override
    public Catalogue catalogueOn(Connection connection) {
        return new SqlServerCatalogue(connection, this);
    }

    @Override
    public CopyRules copyRulesOn(Connection connection) {
        return new SqlServerCopyRules(connection, this);
    }

    @Override
    public TableRules rulesOf(Table table, Connection connection) {
        return new SqlServerTable(table, connection, this, edition);
    }
}
