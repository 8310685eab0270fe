package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DuckDB, which has no savepoints, and where any error aborts the transaction. */
final class DuckDbDialect extends Dialect {
    private static final String PREFIX = "jdbc:duckdb:";
    private static final Pattern FILE = Pattern.compile(PREFIX + "(?!\\w{2,}:|[:~])([^;]+)(.*)", Pattern.DOTALL);

    @Override
    DriverArtifact driver() {
        return new DriverArtifact("org.duckdb.DuckDBDriver", "org.duckdb", "duckdb_jdbc", "2.0.0.1");
    }

    @Override
    Location locate(String url, Path baseDirectory) {
        Matcher file = FILE.matcher(url);
        if (file.matches()) {
            return Location.ofFile(PREFIX, file.group(1), "", file.group(2), baseDirectory);
        }
        // Without a name, each connection would have a database of its own.
        return new Location(
                url.replaceFirst(
                        "^" + PREFIX + "(:?memory:)?(?=;|$)", PREFIX + ":memory:unnamed" + baseDirectory.hashCode()),
                null);
    }

    @Override
    boolean isHeldElsewhere(SQLException failure) {
        return reason(failure).matches(".*(Could not set lock on file|File is already open in).*");
    }

    @Override
    void prepare(Connection connection) throws SQLException {
        Sql.execute(connection, "SET TimeZone = 'UTC'");
    }

    /** The driver has no abort. Closing interrupts a call, and rolls back. */
    @Override
    void hangUp(Connection connection) throws SQLException {
        connection.close();
    }

    @Override
    Set<SqlSyntax> syntax() {
        return Set.of(SqlSyntax.ESCAPE_STRINGS, SqlSyntax.DOLLAR_QUOTES, SqlSyntax.NESTED_COMMENTS);
    }

    @Override
    public Optional<String> orderBy(DbColumn column, boolean descending, Connection connection) {
        return orderByValue(column, descending).map(item -> item + (descending ? " NULLS LAST" : " ASC NULLS FIRST"));
    }

    @Override
    public boolean givesManyResults() {
        return false;
    }

    @Override
    public Type typeOf(DbColumn column) {
        return switch (column.typeName()) {
            case "ubigint" -> Type.decimal(20, 0);
            case "hugeint", "uhugeint" -> Type.decimal(Type.MOST_DIGITS, 0);
            case "uuid" -> Type.UUID;
            case "bit" -> Type.STRING;
            default -> super.typeOf(column);
        };
    }

    @Override
    boolean isSinglePrecision(DbColumn column) {
        return column.jdbcType() == Types.FLOAT;
    }

    /** A column that draws from a sequence is what DuckDB has for an identity. */
    @Override
    List<DbColumn> refine(Table.Home home, String table, List<DbColumn> columns, Connection connection)
            throws SQLException {
        List<String> numbered = Sql.texts(
                connection,
                "SELECT column_name" + DuckDbLoading.about("duckdb_columns") + " AND column_default LIKE 'nextval(%)'",
                DuckDbLoading.place(home, table, connection));
        return columns.stream()
                .map(one -> new DbColumn(
                        one.index(),
                        one.name(),
                        one.jdbcType(),
                        one.typeName(),
                        one.precision(),
                        one.scale(),
                        one.nullable(),
                        numbered.contains(one.name())))
                .toList();
    }

    @Override
    public Getter getter(DbColumn column) {
        return switch (typeOf(column).kind()) {
            // The driver's object has passed through the JVM's zone, and is an hour out near a change of the clocks.
            case TIMESTAMPTZ ->
                rows -> {
                    long micros = rows.getLong(column.index());
                    return rows.wasNull()
                            ? null
                            : Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
                };
            // Asked for by its class, it would pass through the Julian calendar.
            case DATE -> rows -> rows.getObject(column.index());
            case TIME ->
                rows -> {
                    try {
                        return rows.getObject(column.index());
                    } catch (DateTimeException endOfDay) {
                        return "24:00:00";
                    }
                };
            default -> super.getter(column);
        };
    }

    /** The driver would pass a date through the Julian calendar, and cut a time to microseconds. */
    @Override
    public Setter setter(Type type) {
        return type.isTemporal() ? Setter.asText(type) : Setter.standard(type);
    }

    @Override
    String placeholder(Type type) {
        return type.isTemporal() ? "CAST(? AS " + type.kind().name() + ")" : "?";
    }

    @Override
    public Transactions transactions() {
        return new DuckDbTransactions();
    }

    @Override
    public Loading loading(Table table, Connection connection) {
        return new DuckDbLoading(table, connection, this);
    }

    @Override
    public String ddlOf(Type type, boolean isKey) {
        return switch (type.kind()) {
            case STRING -> "VARCHAR";
            case TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> type.kind().name();
            default -> super.ddlOf(type, isKey);
        };
    }

    /** The driver gives no SQLSTATE. */
    @Override
    public boolean isRefusal(SQLException failure) {
        return reason(failure).matches("(Constraint|Conversion) Error: .*");
    }
}
