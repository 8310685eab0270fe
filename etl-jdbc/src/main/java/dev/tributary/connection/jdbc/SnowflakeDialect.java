package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Snowflake, which has no savepoints. Its driver does not know java.time, so dates and times travel as ISO text. */
final class SnowflakeDialect extends Dialect {
    private static final String TIME = "HH24:MI:SS.FF9";
    private static final String TIMESTAMP = "YYYY-MM-DD\"T\"" + TIME;
    private static final int NETWORK_ERROR = 200_015;
    private static final int LOCK_TIMEOUT = 625;

    /** The driver's class has another name from version 4 on. */
    @Override
    DriverArtifact driver() {
        return new DriverArtifact("", "net.snowflake", "snowflake-jdbc", "4.4.1");
    }

    /** An account may have other formats, and its zone is that of Los Angeles unless it says otherwise. */
    @Override
    void prepare(Connection connection) throws SQLException {
        Sql.execute(
                connection,
                "ALTER SESSION SET TIMEZONE = 'UTC', DATE_INPUT_FORMAT = 'AUTO', TIME_INPUT_FORMAT = 'AUTO',"
                        + " TIMESTAMP_INPUT_FORMAT = 'AUTO', TIME_OUTPUT_FORMAT = '" + TIME
                        + "', TIMESTAMP_NTZ_OUTPUT_FORMAT = '" + TIMESTAMP
                        + "', TIMESTAMP_LTZ_OUTPUT_FORMAT = '" + TIMESTAMP
                        + "TZH:TZM', TIMESTAMP_TZ_OUTPUT_FORMAT = '" + TIMESTAMP + "TZH:TZM'");
    }

    @Override
    Set<SqlSyntax> syntax() {
        return Set.of(SqlSyntax.BACKSLASH_ESCAPES, SqlSyntax.DOLLAR_QUOTES, SqlSyntax.SLASH_COMMENTS);
    }

    /** The driver calls every whole NUMBER a BIGINT, though it has up to 38 digits. */
    @Override
    public Type typeOf(DbColumn column) {
        return switch (column.typeName()) {
            case "number" -> column.scale() == 0 && column.precision() <= 18 ? Type.INT64 : decimalOf(column);
            case "timestampltz", "timestamptz" -> Type.TIMESTAMPTZ;
            default -> super.typeOf(column);
        };
    }

    @Override
    boolean hasAnyScale(DbColumn column) {
        return column.isOfType("decfloat");
    }

    @Override
    public Getter getter(DbColumn column) {
        return switch (typeOf(column).kind()) {
            // Its text has passed through the Julian calendar.
            case DATE ->
                rows -> {
                    int day = rows.getInt(column.index());
                    return rows.wasNull() ? null : LocalDate.ofEpochDay(day);
                };
            case TIME -> parsed(column, LocalTime::parse);
            case TIMESTAMP -> parsed(column, LocalDateTime::parse);
            case TIMESTAMPTZ -> parsed(column, OffsetDateTime::parse);
            default -> super.getter(column);
        };
    }

    private static Getter parsed(DbColumn column, Function<String, Object> parser) {
        return rows -> {
            String text = rows.getString(column.index());
            try {
                return text == null ? null : parser.apply(text);
            } catch (DateTimeParseException beyondOurYears) {
                return text;
            }
        };
    }

    @Override
    public Setter setter(Type type) {
        return type.isTemporal() ? Setter.asText(type) : super.setter(type);
    }

    @Override
    String placeholder(Type type) {
        return type.isTemporal() ? "CAST(? AS " + ddlOf(type, false) + ")" : "?";
    }

    @Override
    public Transactions transactions() {
        return new SnowflakeTransactions();
    }

    /** A NULL is all that an ordinary table refuses of a value that fits, so it is held back before it can end the flow. */
    @Override
    public Loading loading(Table table, Connection connection) {
        return new Loading(table, connection, this) {
            @Override
            public List<ValueLimit> limits(Target target) throws SQLException {
                List<ValueLimit> limits = new ArrayList<>(super.limits(target));
                if (!target.column().nullable()) {
                    limits.add((values, row) -> {
                        if (values.isNull(row)) {
                            throw new BadValue(ErrorCode.REFUSED, "is not allowed in a NOT NULL column");
                        }
                    });
                }
                return limits;
            }

            @Override
            public Map<String, List<String>> constraints() {
                return Map.of();
            }
        };
    }

    /** A bare TIMESTAMP is whichever kind the account says. */
    @Override
    public String ddlOf(Type type, boolean isKey) {
        return switch (type.kind()) {
            case STRING -> type.size() == 0 ? "VARCHAR" : super.ddlOf(type, isKey);
            case BINARY -> "BINARY";
            case TIMESTAMP -> "TIMESTAMP_NTZ(7)";
            case TIMESTAMPTZ -> "TIMESTAMP_TZ(7)";
            default -> super.ddlOf(type, isKey);
        };
    }

    @Override
    boolean isLockTimeout(SQLException failure) {
        return innermost(failure).getErrorCode() == LOCK_TIMEOUT;
    }

    @Override
    public boolean isLostConnection(SQLException failure) {
        return super.isLostConnection(failure) || innermost(failure).getErrorCode() == NETWORK_ERROR;
    }
}
