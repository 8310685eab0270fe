package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Oracle Database, from 12.2 on. */
final class OracleDialect extends Dialect {
    /** The driver's own JDBC types. */
    private static final int BINARY_FLOAT = 100;

    private static final int BINARY_DOUBLE = 101;
    private static final int FIXED_CHAR = 999;

    private static final int LONGEST_VARCHAR = 4000;
    private static final int FIRST_WITH_BOOLEAN = 23;

    /**
     * A duplicate, a NULL, a view's CHECK OPTION, a number or text too large, a division by zero, text that is no number,
     * a CHECK, a foreign key, and a value with no partition. The driver's SQLSTATEs leave some out, and take in others.
     */
    private static final Set<Integer> REFUSALS =
            Set.of(1, 1400, 1407, 1402, 1426, 1438, 1461, 12899, 1476, 1722, 2290, 2291, 2292, 14400);

    private static final int FIRST_USER_ERROR = 20_000;
    private static final int LAST_USER_ERROR = 20_999;
    private static final Set<Integer> LOCK_TIMEOUTS = Set.of(54, 2049, 4021, 30006);

    private volatile boolean hasBoolean;

    @Override
    DriverArtifact driver() {
        return new DriverArtifact("oracle.jdbc.OracleDriver", "com.oracle.database.jdbc", "ojdbc17", "23.26.4.0.0");
    }

    /** The driver takes the session's zone from the JVM. */
    @Override
    void prepare(Connection connection) throws SQLException {
        Sql.execute(connection, "ALTER SESSION SET TIME_ZONE = '+00:00'");
        hasBoolean = connection.getMetaData().getDatabaseMajorVersion() >= FIRST_WITH_BOOLEAN;
    }

    @Override
    public boolean givesManyResults() {
        return false;
    }

    @Override
    public Optional<String> orderBy(DbColumn column, boolean descending, Connection connection) {
        return orderByValueWithNullLowest(column, descending);
    }

    /** A DATE has a time of day, and a FLOAT is a NUMBER, whatever the driver's options make of them. */
    @Override
    public Type typeOf(DbColumn column) {
        return switch (column.typeName()) {
            case "date" -> Type.TIMESTAMP;
            case "float" -> ANY_DECIMAL;
            case "binary_float", "binary_double" -> Type.FLOAT64;
            case "timestamp with time zone", "timestamp with local time zone" -> Type.TIMESTAMPTZ;
            default -> super.typeOf(column);
        };
    }

    @Override
    boolean isSinglePrecision(DbColumn column) {
        return column.jdbcType() == BINARY_FLOAT;
    }

    @Override
    public Setter setter(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> hasBoolean ? super.setter(type) : Setter.standard(Type.INT32);
            case TIME -> Setter.asText(type);
            default -> super.setter(type);
        };
    }

    @Override
    public Setter setter(Type type, DbColumn column) {
        if (type.kind() == Kind.FLOAT64) {
            // A plain setDouble goes by way of a NUMBER, which has less range, and no NaN.
            return column.isOfType("binary_float", "binary_double")
                    ? Setter.orNull(
                            BINARY_DOUBLE,
                            (statement, parameter, values, row) ->
                                    statement.setObject(parameter, values.getDouble(row), BINARY_DOUBLE))
                    : setter(type);
        }
        return !type.isText()
                ? setter(type)
                : switch (column.jdbcType()) {
                    // A VARCHAR2 would not equal the padded value, and an upsert would insert its key again.
                    case Types.CHAR ->
                        Setter.orNull(
                                Types.CHAR,
                                (statement, parameter, values, row) ->
                                        statement.setObject(parameter, values.getString(row), FIXED_CHAR));
                    case Types.NCHAR -> national(column.precision());
                    case Types.NVARCHAR, Types.NCLOB -> national(0);
                    default -> setter(type);
                };
    }

    /** Other text passes through the database's character set. */
    private static Setter national(int paddedTo) {
        return Setter.orNull(
                Types.NVARCHAR,
                (statement, parameter, values, row) ->
                        statement.setNString(parameter, StringUtils.rightPad(values.getString(row), paddedTo)));
    }

    @Override
    public Transactions transactions() {
        return new OracleTransactions();
    }

    @Override
    public Loading loading(Table table, Connection connection) {
        return new OracleLoading(table, connection, this);
    }

    /** No LOB can be a key, nor a TIMESTAMP WITH TIME ZONE. */
    @Override
    public String ddlOf(Type type, boolean isKey) {
        return switch (type.kind()) {
            case BOOLEAN -> hasBoolean ? "BOOLEAN" : "NUMBER(1)";
            case INT32 -> "NUMBER(10)";
            case INT64 -> "NUMBER(19)";
            case FLOAT64 -> "BINARY_DOUBLE";
            case DECIMAL -> "NUMBER(" + type.size() + "," + type.scale() + ")";
            case STRING ->
                type.size() > 0 && type.size() <= LONGEST_VARCHAR
                        ? "VARCHAR2(" + type.size() + " CHAR)"
                        : isKey ? "VARCHAR2(255 CHAR)" : type.size() == 0 ? "VARCHAR2(4000 CHAR)" : "CLOB";
            case BINARY -> isKey ? "RAW(255)" : "BLOB";
            case TIME -> "VARCHAR2(16)";
            case TIMESTAMPTZ -> isKey ? "TIMESTAMP(7) WITH LOCAL TIME ZONE" : super.ddlOf(type, isKey);
            case UUID -> "VARCHAR2(36)";
            case DATE, TIMESTAMP -> super.ddlOf(type, isKey);
        };
    }

    @Override
    public boolean isRefusal(SQLException failure) {
        int code = innermost(failure).getErrorCode();
        return REFUSALS.contains(code) || (code >= FIRST_USER_ERROR && code <= LAST_USER_ERROR);
    }

    @Override
    boolean isLockTimeout(SQLException failure) {
        return LOCK_TIMEOUTS.contains(innermost(failure).getErrorCode());
    }
}
