package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQLite, where a column's type is only a name: we go by that name, and convert each value by itself. */
final class SqliteDialect extends Dialect {
    private static final String PREFIX = "jdbc:sqlite:";
    private static final Pattern FILE = Pattern.compile("jdbc:sqlite:(file:)?+(?!:|//)([^?]+)(.*)", Pattern.DOTALL);
    /** SQLite keeps a decimal as a double, unless its column's type has TEXT in its name. */
    static final int EXACT_DIGITS = 15;

    private static final MathContext KEPT = new MathContext(EXACT_DIGITS);
    private static final int CONSTRAINT = 19;

    /** SQLITE_TOOBIG, SQLITE_CONSTRAINT and SQLITE_MISMATCH. */
    private static final Set<Integer> REFUSALS = Set.of(18, CONSTRAINT, 20);

    @Override
    DriverArtifact driver() {
        return new DriverArtifact("org.sqlite.JDBC", "org.xerial", "sqlite-jdbc", "3.54.1.0");
    }

    @Override
    Location locate(String url, Path baseDirectory) {
        if (url.equals(PREFIX) || url.equals(PREFIX + ":memory:")) {
            // Without a name, each connection would have a database of its own.
            return new Location(
                    PREFIX + "file:unnamed-" + baseDirectory.hashCode() + "?mode=memory&cache=shared", null);
        }
        Matcher file = FILE.matcher(url);
        return file.matches() && !file.group(3).contains("mode=memory")
                ? Location.ofFile(
                        PREFIX + Objects.requireNonNullElse(file.group(1), ""),
                        file.group(2),
                        "",
                        file.group(3),
                        baseDirectory)
                : new Location(url, null);
    }

    @Override
    Map<String, String> options() {
        return Map.of("foreign_keys", "true", "busy_timeout", "30000", "jdbc.get_generated_keys", "false");
    }

    @Override
    boolean isLockTimeout(SQLException failure) {
        return String.valueOf(innermost(failure).getMessage()).contains("[SQLITE_BUSY");
    }

    @Override
    Set<SqlSyntax> syntax() {
        return Set.of(SqlSyntax.BRACKETS, SqlSyntax.ONE_AT_A_TIME);
    }

    /** In double quotes, a name that matches no column would be taken as text. */
    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public Optional<String> orderBy(DbColumn column, boolean descending, Connection connection) {
        return column.isOfType("integer") && column.identity() ? orderByValue(column, descending) : Optional.empty();
    }

    /** An expression has a type only once it has a value. */
    @Override
    List<DbColumn> describe(PreparedStatement query) throws SQLException {
        try (ResultSet first = query.executeQuery()) {
            return DbColumn.of(first.getMetaData());
        }
    }

    @Override
    public Type typeOf(DbColumn column) {
        String name = column.typeName();
        return switch (name) {
            case "boolean", "bool" -> Type.BOOLEAN;
            case "date" -> Type.DATE;
            case "time" -> Type.TIME;
            case "datetime", "timestamp" -> Type.TIMESTAMP;
            case "timestamptz" -> Type.TIMESTAMPTZ;
            case "decimal", "numeric", "decimal_text" -> column.precision() > 0 ? decimalOf(column) : Type.STRING;
            case "real", "float", "double", "double precision" -> Type.FLOAT64;
            case "blob" -> Type.BINARY;
            case "uuid" -> Type.UUID;
            default -> name.contains("int") ? Type.INT64 : Type.string(name.contains("char") ? column.precision() : 0);
        };
    }

    @Override
    public boolean keepsToItsTypes() {
        return false;
    }

    @Override
    boolean sendsAsText(DbColumn column) {
        return column.isOfType("date", "time", "datetime", "timestamp", "timestamptz");
    }

    @Override
    public Getter getter(DbColumn column) {
        return rows -> rows.getObject(column.index());
    }

    @Override
    public Setter setter(Type type) {
        return switch (type.kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> Setter.asText(type);
            case DECIMAL -> isWide(type) ? asDigits(type) : asNumber(type);
            default -> super.setter(type);
        };
    }

    private static boolean isWide(Type type) {
        return type.kind() == Type.Kind.DECIMAL && type.size() > EXACT_DIGITS;
    }

    /** Bare text is greater than every number. A cast compares as a number, even with a DECIMAL_TEXT column. */
    @Override
    String placeholder(Type type) {
        return isWide(type) ? "CAST(? AS NUMERIC)" : "?";
    }

    private static Setter asDigits(Type decimal) {
        return Setter.orNull(Types.VARCHAR, (statement, parameter, values, row) -> {
            BigDecimal number = Values.getDecimal(decimal, values, row).stripTrailingZeros();
            boolean isLong = number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE;
            if (!isLong && number.precision() > EXACT_DIGITS) {
                throw refusal(
                        number.toPlainString() + " has more than the " + EXACT_DIGITS
                                + " digits that SQLite keeps of a number. Round it, or convert it to a string to pass it as text");
            }
            statement.setString(parameter, number.toPlainString());
        });
    }

    static SQLException refusal(String reason) {
        return new SQLException(reason, "23000", CONSTRAINT);
    }

    /** The digits of a double past those that a DECIMAL holds here are the noise of binary arithmetic. */
    @Override
    public Getter getter(DbColumn column, Type wanted) {
        if (!wanted.isExactNumber()) {
            return getter(column);
        }
        double noFraction = (double) ExactNumbers.powerOfTen(EXACT_DIGITS);
        return rows -> {
            Object value = rows.getObject(column.index());
            return value instanceof Double number && Math.abs(number) < noFraction
                    ? ExactNumbers.shortest(number).round(KEPT)
                    : value;
        };
    }

    private static Setter asNumber(Type decimal) {
        double unit = (double) ExactNumbers.powerOfTen(decimal.scale());
        return decimal.scale() == 0
                ? Setter.standard(Type.INT64)
                : Setter.orNull(
                        Types.DOUBLE,
                        (statement, parameter, values, row) ->
                                statement.setDouble(parameter, (double) values.getLong(row) / unit));
    }

    @Override
    public boolean givesManyResults() {
        return false;
    }

    @Override
    public Transactions transactions() {
        return new SqliteTransactions();
    }

    @Override
    public Loading loading(Table table, Connection connection) {
        return new SqliteLoading(table, connection, this);
    }

    @Override
    public String ddlOf(Type type, boolean isKey) {
        return switch (type.kind()) {
            // A key of type INTEGER would be an identity.
            case INT32 -> "INT";
            case DECIMAL ->
                super.ddlOf(type, isKey).replace("DECIMAL", type.size() > EXACT_DIGITS ? "DECIMAL_TEXT" : "DECIMAL");
            case STRING -> type.size() == 0 ? "TEXT" : super.ddlOf(type, isKey);
            case TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> type.kind().name();
            default -> super.ddlOf(type, isKey);
        };
    }

    @Override
    public String reason(SQLException failure) {
        return super.reason(failure).replaceFirst("^\\[SQLITE_\\w+] [^(]*\\((.*)\\)$", "$1");
    }

    @Override
    public boolean isRefusal(SQLException failure) {
        return REFUSALS.contains(innermost(failure).getErrorCode());
    }
}
