package dev.tributary.connection.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.runtime.Limits;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** PostgreSQL. */
final class PostgresDialect extends Dialect {
    private static final Pattern PASSWORD =
            Pattern.compile("(?<=[?&])(\\w*password)=([^&]*)", Pattern.CASE_INSENSITIVE);

    private static final String QUERY = "(?is)[\\s(]*(SELECT|WITH|VALUES|TABLE)\\b";
    /** A query with nothing that the driver would have to rewrite. */
    private static final Pattern FITS_COPY = Pattern.compile(QUERY + "[^?{]*");

    @Override
    DriverArtifact driver() {
        return new DriverArtifact("org.postgresql.Driver", "org.postgresql", "postgresql", "42.7.15");
    }

    /** Values stay text when a statement is repeated, or dates would pass through the JVM's zone. */
    @Override
    Map<String, String> options() {
        return Map.of(
                "binaryTransfer",
                "false",
                "ApplicationName",
                "Tributary",
                "tcpKeepAlive",
                "true",
                "loginTimeout",
                "60");
    }

    @Override
    Location locate(String url, Path baseDirectory) {
        if (url.split("\\?", 2)[0].matches(".*([@;]|(?i:password=)).*")) {
            throw new Mistake(
                    "PostgreSQL's driver cannot read that url. Write it like jdbc:postgresql://host:5432/database, and set user and password.");
        }
        if (url.matches(".*[?&](binaryTransfer=true|binaryTransferEnable=).*")) {
            throw new Mistake("its url turns on binary transfer, but values are read as text. Remove that option.");
        }
        return super.locate(url, baseDirectory);
    }

    /** The driver logs a URL that it cannot read, with its password, where we could not hide that. */
    @Override
    String handOver(String url, Properties properties) {
        return PASSWORD.matcher(url).replaceAll(option -> {
            properties.setProperty(option.group(1), URLDecoder.decode(option.group(2), UTF_8));
            return "";
        });
    }

    /**
     * The driver gives the session the JVM's zone. A pooler such as PgBouncer makes up the process that it tells of, and
     * may give each transaction another server connection, which lacks the statements that the driver has named.
     */
    @Override
    void prepare(Connection connection) throws SQLException {
        PGConnection own = connection.unwrap(PGConnection.class);
        int threshold = own.getPrepareThreshold();
        own.setPrepareThreshold(0);
        if (Sql.texts(connection, "SELECT pg_backend_pid(), set_config('TimeZone', 'UTC', false)")
                .contains(Integer.toString(own.getBackendPID()))) {
            own.setPrepareThreshold(threshold);
        }
    }

    @Override
    boolean isLockTimeout(SQLException failure) {
        return hasState(failure, "55P03");
    }

    @Override
    Set<SqlSyntax> syntax() {
        return Set.of(
                SqlSyntax.DOLLAR_QUOTES,
                SqlSyntax.ESCAPE_STRINGS,
                SqlSyntax.NESTED_COMMENTS,
                SqlSyntax.QUESTION_OPERATORS);
    }

    /** The system's own tables come last, so that listing them costs nothing when one of the user's is meant. */
    @Override
    List<Table.Home> searchPath(Connection connection) throws SQLException {
        return Sql.list(
                connection,
                "SELECT name FROM unnest(current_schemas(true)) WITH ORDINALITY path(name, place) ORDER BY name = 'pg_catalog', place",
                row -> new Table.Home(null, row.getString(1)));
    }

    @Override
    public Optional<String> orderBy(DbColumn column, boolean descending, Connection connection) throws SQLException {
        boolean byBytes = column.isOfType("text", "varchar")
                && Sql.texts(connection, "SHOW server_encoding").contains("UTF8");
        Optional<String> item = byBytes
                ? Optional.of(quote(column.name()) + " COLLATE \"C\"" + (descending ? " DESC" : ""))
                : orderByValue(column, descending);
        // An index gives the order only if nothing is said of NULL.
        return item.map(sql -> sql + (!column.nullable() ? "" : descending ? " NULLS LAST" : " NULLS FIRST"));
    }

    @Override
    public Type typeOf(DbColumn column) {
        return switch (column.typeName()) {
            case "uuid" -> Type.UUID;
            case "timestamptz" -> Type.TIMESTAMPTZ;
            case "timetz", "bit" -> Type.STRING;
            case "money" -> Type.decimal(19, 2);
            case "numeric" ->
                super.typeOf(
                        placesOf(column) < 0
                                ? column.as(column.jdbcType(), "numeric", column.precision() - placesOf(column), 0)
                                : column);
            default -> super.typeOf(column);
        };
    }

    /** A numeric's scale, which may be negative. The driver gives its 11 bits without their sign. */
    static int placesOf(DbColumn column) {
        return column.scale() << (Integer.SIZE - 11) >> (Integer.SIZE - 11);
    }

    @Override
    boolean hasAnyScale(DbColumn column) {
        return column.precision() <= 0;
    }

    @Override
    boolean sendsAsText(DbColumn column) {
        return column.isOfType("numeric", "date", "time", "timestamp", "uuid");
    }

    /** The driver names a statement in order to describe it, even where it has been told to name none. */
    @Override
    List<DbColumn> describe(Relation relation, String sql, Connection connection) throws SQLException {
        if (connection.unwrap(PGConnection.class).getPrepareThreshold() != 0
                || !SqlLexer.codeOf(sql, syntax()).matches(QUERY + ".*")) {
            return super.describe(relation, sql, connection);
        }
        try (PreparedStatement none = relation.prepare(connection, "SELECT * FROM (" + sql + "\n) q LIMIT 0")) {
            return DbColumn.of(none.executeQuery().getMetaData());
        }
    }

    /** A time limit for a statement would apply to the whole of a COPY, but only to each fetch of a cursor. */
    @Override
    Optional<Export> export(Relation relation, String sql, Connection connection, Limits limits) throws SQLException {
        return FITS_COPY.matcher(SqlLexer.codeOf(sql, syntax())).matches()
                        && Sql.texts(connection, "SHOW statement_timeout").contains("0")
                ? Optional.of(new PostgresExport(sql, describe(relation, sql, connection), connection, limits))
                : Optional.empty();
    }

    /** The driver's own bytes, which spares a String for each value. */
    @Override
    byte @Nullable [] utf8(ResultSet rows, int index) throws SQLException {
        return rows.getBytes(index);
    }

    @Override
    public Getter getter(DbColumn column) {
        if (!column.isOfType("money", "numeric")) {
            return super.getter(column);
        }
        // NaN, and money in another country's form, stay text and so become row errors.
        return rows -> {
            String text = rows.getString(column.index());
            return text != null && text.matches("-?(\\$[\\d,]+|\\d+)(\\.\\d+)?")
                    ? new BigDecimal(text.replaceAll("[$,]", ""))
                    : text;
        };
    }

    @Override
    public Setter setter(Type type) {
        return Setter.standard(type);
    }

    @Override
    public boolean ignoresPadding() {
        return true;
    }

    @Override
    public Transactions transactions() {
        return new PostgresTransactions();
    }

    @Override
    public Loading loading(Table table, Connection connection) {
        return new PostgresLoading(table, connection, this);
    }

    @Override
    public String ddlOf(Type type, boolean isKey) {
        return switch (type.kind()) {
            case STRING -> type.size() == 0 ? "TEXT" : super.ddlOf(type, isKey);
            case BINARY -> "BYTEA";
            case TIME -> "TIME";
            case TIMESTAMP -> "TIMESTAMP";
            case TIMESTAMPTZ -> "TIMESTAMPTZ";
            case UUID -> "UUID";
            default -> super.ddlOf(type, isKey);
        };
    }

    /** Where COPY was in its stream is nothing to the user, and would differ from what INSERT says. */
    @Override
    public String reason(SQLException failure) {
        return super.reason(failure).replaceFirst("^(ERROR|FATAL): ", "").replaceFirst("\\.? Where: .*", "");
    }

    /** A trigger's RAISE, and a value too large for an index. A table or a cluster that is full has that state too. */
    @Override
    public boolean isRefusal(SQLException failure) {
        return super.isRefusal(failure)
                || hasState(failure, "P0001")
                || (hasState(failure, "54000") && reason(failure).matches("(index )?row .*"));
    }

    @Override
    public boolean isLostConnection(SQLException failure) {
        return super.isLostConnection(failure) || hasState(failure, "57P", "25P03");
    }
}
