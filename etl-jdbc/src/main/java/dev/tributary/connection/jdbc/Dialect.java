package dev.tributary.connection.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.database.Padding;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.runtime.Limits;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** All that differs between databases. This class is the SQL standard and JDBC 4.2, and serves those that we do not know. */
public class Dialect {
    /** For a number with no declared size. */
    static final Type ANY_DECIMAL = Type.decimal(Type.MOST_DIGITS, 10);

    private static final int FIRST_FETCH = 32;
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    Dialect() {}

    // Connecting

    DriverArtifact driver() {
        return DriverArtifact.ANY;
    }

    Location locate(String url, Path baseDirectory) {
        return new Location(url, null);
    }

    /** The driver's properties, unless the URL sets them. */
    Map<String, String> options() {
        return Map.of();
    }

    /** The URL to give the driver. Whatever is taken out of it goes into the properties. */
    String handOver(String url, Properties properties) {
        return url;
    }

    @Nullable
    Connection connect(Driver driver, String url, Properties properties) throws SQLException {
        return driver.connect(url, properties);
    }

    /** Whether connecting failed only because another process has the database's file for now. */
    boolean isHeldElsewhere(SQLException failure) {
        return false;
    }

    /** Sets up a new connection. */
    void prepare(Connection connection) throws SQLException {}

    /** Ends a connection, though another thread may be in a call on it. */
    void hangUp(Connection connection) throws SQLException {
        connection.abort(Runnable::run);
    }

    public Transactions transactions() {
        return new Transactions();
    }

    // SQL and names

    Set<SqlSyntax> syntax() {
        return Set.of();
    }

    public String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Throws a mistake if a table with these names cannot be created safely. */
    public void checkNew(String table, List<String> columns) {}

    /** The spelling for a new table or column, under which SQL that does not quote it will find it. */
    public String asIfUnquoted(String name, Connection connection) throws SQLException {
        if (!PLAIN_NAME.matcher(name).matches()) {
            return name;
        }
        if (connection.getMetaData().storesUpperCaseIdentifiers()) {
            return name.toUpperCase(Locale.ROOT);
        }
        return connection.getMetaData().storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
    }

    /** Where a table whose name has no schema is looked for, in order. */
    List<Table.Home> searchPath(Connection connection) throws SQLException {
        boolean hasSchemas = connection.getMetaData().supportsSchemasInDataManipulation();
        return List.of(new Table.Home(null, hasSchemas ? connection.getSchema() : null));
    }

    /** The same in another database of the server, for a name such as {@code sales..Orders}. */
    List<Table.Home> searchPath(String catalog, Connection connection) throws SQLException {
        throw new Mistake("its table's name has no schema. Write one between the two dots.");
    }

    List<String> schemasOf(String catalog, Connection connection) throws SQLException {
        return Sql.list(connection.getMetaData().getSchemas(catalog, null), row -> row.getString(1));
    }

    /** An item of ORDER BY that gives our binary order, with NULL lowest; empty if the database cannot be trusted to. */
    public Optional<String> orderBy(DbColumn column, boolean descending, Connection connection) throws SQLException {
        return Optional.empty();
    }

    /** {@link #orderBy} for the types that every database orders alike. */
    final Optional<String> orderByValue(DbColumn column, boolean descending) {
        return switch (typeOf(column).kind()) {
            case INT32, INT64, DECIMAL, DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
                Optional.of(quote(column.name()) + (descending ? " DESC" : ""));
            default -> Optional.empty();
        };
    }

    /** {@link #orderByValue} for a database that has to be told where NULL goes. */
    final Optional<String> orderByValueWithNullLowest(DbColumn column, boolean descending) {
        return orderByValue(column, descending).map(item -> item + (descending ? " NULLS LAST" : " NULLS FIRST"));
    }

    // Reading

    public int firstFetchSize() {
        return FIRST_FETCH;
    }

    /** Whether one call may give several results and counts. */
    public boolean givesManyResults() {
        return true;
    }

    /** The columns of SQL that reads the relation. */
    List<DbColumn> describe(Relation relation, String sql, Connection connection) throws SQLException {
        try (PreparedStatement statement = relation.prepare(connection, sql)) {
            return describe(statement);
        }
    }

    List<DbColumn> describe(PreparedStatement query) throws SQLException {
        ResultSetMetaData described = query.getMetaData();
        if (described != null) {
            return DbColumn.of(described);
        }
        query.setMaxRows(1);
        try (ResultSet first = query.executeQuery()) {
            return DbColumn.of(first.getMetaData());
        }
    }

    /** A quicker way to read a query that has no parameters, if there is one. It has not begun yet. */
    Optional<Export> export(Relation relation, String sql, Connection connection, Limits limits) throws SQLException {
        return Optional.empty();
    }

    /** A table's columns, with what a result does not tell of them. */
    List<DbColumn> refine(Table.Home home, String table, List<DbColumn> columns, Connection connection)
            throws SQLException {
        return columns;
    }

    /** The type of ours that holds a column's values. Those that we have no type for are text. */
    public Type typeOf(DbColumn column) {
        return switch (column.jdbcType()) {
            case Types.BOOLEAN -> Type.BOOLEAN;
            case Types.BIT -> column.precision() > 1 ? Type.STRING : Type.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> Type.INT32;
            case Types.BIGINT -> Type.INT64;
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> Type.FLOAT64;
            case Types.DECIMAL, Types.NUMERIC -> hasAnyScale(column) ? ANY_DECIMAL : decimalOf(column);
            case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR ->
                column.precision() > 0 && column.precision() < 100_000_000
                        ? Type.string(column.precision())
                        : Type.STRING;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Type.BINARY;
            case Types.DATE -> Type.DATE;
            case Types.TIME -> Type.TIME;
            case Types.TIMESTAMP -> Type.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Type.TIMESTAMPTZ;
            default -> Type.STRING;
        };
    }

    /** Whether a decimal column keeps as many places as each value has. */
    boolean hasAnyScale(DbColumn column) {
        return column.precision() <= 0 || column.scale() < 0;
    }

    boolean isSinglePrecision(DbColumn column) {
        return column.jdbcType() == Types.REAL;
    }

    static Type decimalOf(DbColumn column) {
        int scale = Math.min(column.scale(), Type.MOST_DIGITS);
        return Type.decimal(Math.min(Math.max(column.precision(), scale), Type.MOST_DIGITS), scale);
    }

    /** False if any column may hold any kind of value. */
    public boolean keepsToItsTypes() {
        return true;
    }

    /** Whether a CHAR(n) is sure to equal its text without the padding. */
    public boolean ignoresPadding() {
        return false;
    }

    /** Without a type for instants, a timestamptz is kept as a timestamp in UTC. */
    boolean hasZonedType() {
        return true;
    }

    /** Whether the column's values arrive as text that {@link TextParser} reads, which is quicker than an object each. */
    boolean sendsAsText(DbColumn column) {
        return false;
    }

    byte @Nullable [] utf8(ResultSet rows, int index) throws SQLException {
        String text = rows.getString(index);
        return text == null ? null : text.getBytes(UTF_8);
    }

    /** Gets a column's value in a class that {@link Coercion} knows. */
    public Getter getter(DbColumn column) {
        int index = column.index();
        return switch (typeOf(column).kind()) {
            case BOOLEAN -> rows -> orNull(rows.getBoolean(index), rows);
            case INT32, INT64 -> rows -> orNull(rows.getLong(index), rows);
            // Widening a single's 0.1 would give 0.10000000149011612.
            case FLOAT64 ->
                isSinglePrecision(column)
                        ? rows -> orNull(widen(rows.getFloat(index)), rows)
                        : rows -> orNull(rows.getDouble(index), rows);
            case DECIMAL -> rows -> rows.getBigDecimal(index);
            case STRING, UUID ->
                pads(column) ? rows -> Padding.removeFrom(rows.getString(index)) : rows -> rows.getString(index);
            case BINARY -> rows -> rows.getBytes(index);
            case DATE -> rows -> rows.getObject(index, LocalDate.class);
            case TIME -> rows -> rows.getObject(index, LocalTime.class);
            case TIMESTAMP -> rows -> rows.getObject(index, LocalDateTime.class);
            case TIMESTAMPTZ -> rows -> rows.getObject(index, OffsetDateTime.class);
        };
    }

    /** {@link #getter(DbColumn)} for a value that is to become a {@code wanted}. */
    public Getter getter(DbColumn column, Type wanted) {
        return getter(column);
    }

    static double widen(float single) {
        return Double.parseDouble(tools.jackson.core.io.NumberOutput.toString(single, true));
    }

    private static @Nullable Object orNull(Object value, ResultSet rows) throws SQLException {
        return rows.wasNull() ? null : value;
    }

    // Writing

    /** What stands in a user's SQL for a value of this type. */
    String placeholder(Type type) {
        return "?";
    }

    public Setter setter(Type type) {
        return type.kind() == Kind.UUID ? Setter.asText(type) : Setter.standard(type);
    }

    /** For a value that is compared with the column, or stored in it. */
    public Setter setter(Type type, DbColumn column) {
        return setter(type);
    }

    /** For the first parameters of a user's SQL, which have these types. */
    public List<Setter> setters(List<Type> types, PreparedStatement statement) throws SQLException {
        return types.stream().map(this::setter).toList();
    }

    public Loading loading(Table table, Connection connection) {
        return new Loading(table, connection, this);
    }

    /** The type of a new column. */
    public String ddlOf(Type type, boolean isKey) {
        return switch (type.kind()) {
            case BOOLEAN -> "BOOLEAN";
            case INT32 -> "INTEGER";
            case INT64 -> "BIGINT";
            case FLOAT64 -> "DOUBLE PRECISION";
            case DECIMAL -> "DECIMAL(" + type.size() + "," + type.scale() + ")";
            case STRING -> "VARCHAR(" + (type.size() > 0 ? type.size() : 4000) + ")";
            case BINARY -> "BLOB";
            case DATE -> "DATE";
            case TIME -> "TIME(7)";
            case TIMESTAMP -> "TIMESTAMP(7)";
            case TIMESTAMPTZ -> "TIMESTAMP(7) WITH TIME ZONE";
            case UUID -> "CHAR(36)";
        };
    }

    // Failures

    /** The database's own words, on one line and without a full stop. */
    public String reason(SQLException failure) {
        return String.valueOf(innermost(failure).getMessage())
                .replaceAll("[\\s\\p{Cntrl}]+", " ")
                .replaceFirst("[ .;]+$", "");
    }

    /** Whether the database objects to a row's values, and would go on with other rows. A spent sequence would not. */
    public boolean isRefusal(SQLException failure) {
        return hasState(failure, "22", "23", "27", "44", "45") && !hasState(failure, "2200H");
    }

    boolean isLockTimeout(SQLException failure) {
        return false;
    }

    /** A deadlock, a conflict with another transaction or a lock timeout. None of them is about the row. */
    final boolean isContention(SQLException failure) {
        return hasState(failure, "40") || isLockTimeout(failure);
    }

    /** A lost connection or contention, which must end the task, since no other way of asking would avoid it. */
    public final boolean isFatal(SQLException failure) {
        return isLostConnection(failure) || isContention(failure);
    }

    public boolean isLostConnection(SQLException failure) {
        return hasState(failure, "08") || failure instanceof java.sql.SQLRecoverableException;
    }

    static boolean hasState(SQLException failure, String... prefixes) {
        return Arrays.stream(prefixes)
                .anyMatch(String.valueOf(innermost(failure).getSQLState())::startsWith);
    }

    /** A batch's own exception may only say that it failed. */
    static SQLException innermost(SQLException failure) {
        if (failure instanceof java.sql.BatchUpdateException && failure.getNextException() != null) {
            return failure.getNextException();
        }
        return failure instanceof java.sql.BatchUpdateException && failure.getCause() instanceof SQLException cause
                ? cause
                : failure;
    }

    /** Whether the database fills the column's values with spaces, which are then no part of them. */
    public final boolean pads(DbColumn column) {
        return keepsToItsTypes() && (column.jdbcType() == Types.CHAR || column.jdbcType() == Types.NCHAR);
    }
}
