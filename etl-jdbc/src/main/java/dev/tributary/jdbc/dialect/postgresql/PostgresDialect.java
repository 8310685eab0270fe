package dev.tributary.jdbc.dialect.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.dialect.Dialect.ErrorKind;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.Arguments;
import dev.tributary.jdbc.dialect.Catalogue;
import dev.tributary.jdbc.dialect.CopyRules;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.Export;
import dev.tributary.jdbc.dialect.Hook;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.SqlErrors;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.Transactions;
import dev.tributary.jdbc.dialect.TypeMapping.Getter;
import dev.tributary.jdbc.sql.SqlLexer;
import dev.tributary.runtime.Limits;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** PostgreSQL. */
public final class PostgresDialect extends JdbcDialect {
    private static final Pattern PASSWORD = Pattern.compile("(?i)(?<=[?&])(\\w*password)=([^&]*)");
    private static final String QUERY = "(?is)[\\s(]*(SELECT|WITH|VALUES|TABLE)\\b";

    public PostgresDialect() {
        driver("org.postgresql.Driver", "org.postgresql", "postgresql", "42.7.15");
        // Values stay text when a statement is repeated, or dates would pass through the JVM's zone.
        option("binaryTransfer", "false");
        option("ApplicationName", "Tributary");
        option("tcpKeepAlive", "true");
        option("loginTimeout", "60");
        features(Feature.DOLLAR_QUOTES, Feature.ESCAPE_STRINGS, Feature.NESTED_COMMENTS, Feature.QUESTION_OPERATORS);
        features(Feature.READS_PAST_WRITERS, Feature.TRANSACTIONAL_DDL, Feature.RELEASES_SAVEPOINTS);
        features(Feature.IGNORES_PADDING, Feature.UUID_OBJECTS);
        readAs(Type.UUID, "uuid");
        readAs(Type.TIMESTAMPTZ, "timestamptz");
        readAs(Type.STRING, "timetz", "bit");
        readAs(Type.decimal(19, 2), "money");
        createAs(Kind.STRING, "TEXT");
        createAs(Kind.BINARY, "BYTEA");
        createByName(Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMPTZ, Kind.UUID);
        hook(Hook.FORBID_CHANGES, "SET TRANSACTION READ ONLY");
        hook(Hook.BEFORE_COMMIT, "SET CONSTRAINTS ALL IMMEDIATE");
        // The time at which a server started tells it from others.
        hook(Hook.OWN_SESSION, "SELECT pg_backend_pid(), extract(epoch FROM pg_postmaster_start_time())");
        hook(Hook.BLOCKERS, "SELECT unnest(pg_blocking_pids(?::int))");
        hook(Hook.CONSTRAINTS, """
                SELECT conname, attname FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)
                WHERE conrelid = :qualified::regclass ORDER BY attnum""");
        hook(
                Hook.IDENTITY_IS_ALWAYS,
                "SELECT 1 FROM pg_attribute" + PostgresTable.OF_COLUMN + " AND attidentity = 'a'");
        hook(Hook.CATCH_UP_IDENTITY, """
                SELECT format('SELECT setval(%s, %s)', seqrelid, most) FROM pg_sequence, (SELECT max({column}) AS most FROM {table}) used
                WHERE seqrelid = pg_get_serial_sequence(:qualified, :column)::regclass AND seqincrement > 0
                AND most > coalesce(pg_sequence_last_value(seqrelid), seqstart - 1)""");
        // A trigger's RAISE, and a value too large for an index. A table or a cluster that is full has that state too.
        sqlStates(ErrorKind.REFUSAL, "P0001");
        errors().classify(
                        ErrorKind.REFUSAL,
                        failure -> SqlErrors.hasState(failure, "54000")
                                && errors().reason(failure).matches("(index )?row .*"));
        sqlStates(ErrorKind.LOCK_TIMEOUT, "55P03");
        sqlStates(ErrorKind.LOST_CONNECTION, "57P", "25P03");
        // Where COPY was in its stream is nothing to the user, and would differ from what INSERT says.
        errors().reword((failure, reason) -> reason.replaceAll("^(ERROR|FATAL): |\\.? Where: .*", ""));
    }

    @Override
    public boolean linksToDriver() {
        return true;
    }

    @Override
    public String normalize(String url, String name) {
        if (url.matches("(?is)[^?]*([@;]|password=).*")) {
            throw new Mistake(
                    "PostgreSQL's driver cannot read that url. Write it like jdbc:postgresql://host:5432/database, and set user and password.");
        }
        if (url.matches(".*[?&](binaryTransfer=true|binaryTransferEnable=).*")) {
            throw new Mistake("its url turns on binary transfer, but values are read as text. Remove that option.");
        }
        return url;
    }

    /** The driver logs a URL that it cannot read, with its password, where we could not hide that. */
    @Override
    public @Nullable Connection connect(Driver driver, String url, Properties properties) throws SQLException {
        String withoutPasswords = PASSWORD.matcher(url).replaceAll(option -> {
            properties.setProperty(option.group(1), URLDecoder.decode(option.group(2), UTF_8));
            return "";
        });
        return driver.connect(withoutPasswords, properties);
    }

    /**
     * The driver gives the session the JVM's zone. A pooler such as PgBouncer makes up the process that it tells of, and
     * may give each transaction another server connection, which lacks the statements that the driver has named.
     */
    @Override
    public void prepare(Connection connection) throws SQLException {
        PGConnection own = connection.unwrap(PGConnection.class);
        int threshold = own.getPrepareThreshold();
        own.setPrepareThreshold(0);
        if (Sql.number(connection, "SELECT pg_backend_pid(), set_config('TimeZone', 'UTC', false)")
                == own.getBackendPID()) {
            own.setPrepareThreshold(threshold);
        }
    }

    /** The system's own tables come last, so that listing them costs nothing when one of the user's is meant. */
    @Override
    public List<Table.Home> searchPath(Connection connection) throws SQLException {
        String sql =
                "SELECT name FROM unnest(current_schemas(true)) WITH ORDINALITY path(name, place) ORDER BY name = 'pg_catalog', place";
        return Sql.list(connection, sql, row -> new Table.Home(null, row.getString(1)));
    }

    @Override
    public Optional<String> orderBy(DbColumn column, boolean descending, Connection connection) throws SQLException {
        boolean byBytes = column.isOfType("text", "varchar")
                && Sql.texts(connection, "SHOW server_encoding").contains("UTF8");
        // An index gives the order only if nothing is said of NULL.
        String nulls = !column.nullable() ? "" : descending ? " NULLS LAST" : " NULLS FIRST";
        String item = quote(column.name()) + (byBytes ? " COLLATE \"C\"" : "") + (descending ? " DESC" : "") + nulls;
        return byBytes || isOrderedByValue(column) ? Optional.of(item) : Optional.empty();
    }

    @Override
    protected Type describedType(DbColumn column) {
        int places = column.isOfType("numeric") ? placesOf(column) : 0;
        return super.describedType(
                places < 0 ? column.as(column.jdbcType(), "numeric", column.precision() - places, 0) : column);
    }

    /** A numeric's scale, which may be negative. The driver gives its 11 bits without their sign. */
    static int placesOf(DbColumn column) {
        return column.scale() << (Integer.SIZE - 11) >> (Integer.SIZE - 11);
    }

    @Override
    public boolean hasAnyScale(DbColumn column) {
        return column.precision() <= 0;
    }

    @Override
    public boolean arrivesAsText(DbColumn column) {
        return column.isOfType("numeric", "date", "time", "timestamp", "uuid");
    }

    /** The driver names a statement in order to describe it, even where it has been told to name none. */
    @Override
    public List<DbColumn> describe(String sql, Arguments arguments, Connection connection) throws SQLException {
        if (connection.unwrap(PGConnection.class).getPrepareThreshold() != 0
                || !SqlLexer.codeOf(sql, this).matches(QUERY + ".*")) {
            return super.describe(sql, arguments, connection);
        }
        try (PreparedStatement none = prepareQuery("SELECT * FROM (" + sql + "\n) q LIMIT 0", connection)) {
            arguments.bind(none, this);
            return DbColumn.of(none.executeQuery().getMetaData());
        }
    }

    /** A time limit for a statement would apply to the whole of a COPY, but only to each fetch of a cursor. */
    @Override
    public Optional<Export> export(String sql, Connection connection, Limits limits) throws SQLException {
        boolean needsNoRewriting = SqlLexer.codeOf(sql, this).matches(QUERY + "[^?{]*");
        return needsNoRewriting
                        && Sql.texts(connection, "SHOW statement_timeout").contains("0")
                ? Optional.of(new PostgresExport(sql, describe(sql, Arguments.NONE, connection), connection, limits))
                : Optional.empty();
    }

    /** The driver's own bytes, which spares a String for each value. */
    @Override
    public byte @Nullable [] utf8(ResultSet rows, int index) throws SQLException {
        return rows.getBytes(index);
    }

    @Override
    public Getter getter(DbColumn column, Type wanted) {
        if (!column.isOfType("money", "numeric")) {
            return super.getter(column, wanted);
        }
        // NaN, and money in another country's form, stay text and so become row errors.
        return rows -> {
            String text = rows.getString(column.index());
            boolean isNumber = text != null && text.matches("-?(\\$[\\d,]+|\\d+)(\\.\\d+)?");
            return isNumber ? new BigDecimal(text.replaceAll("[$,]", "")) : text;
        };
    }

    @Override
    public Transactions transactionsOn(Connection connection) {
        return new PostgresTransactions(connection, this);
    }

    @Override
    public String literal(Type type, String text) {
        return switch (type.kind()) {
            case STRING -> PostgresCopyRules.quoted(text);
            case BINARY -> "decode('" + text.substring("0x".length()) + "', 'hex')";
            default -> super.literal(type, text);
        };
    }

    @Override
    public Catalogue catalogueOn(Connection connection) {
        return new PostgresCatalogue(connection, this);
    }

    @Override
    public CopyRules copyRulesOn(Connection connection) {
        return new PostgresCopyRules(connection, this);
    }

    @Override
    public TableRules rulesOf(Table table, Connection connection) {
        return new PostgresTable(table, connection, this);
    }
}
