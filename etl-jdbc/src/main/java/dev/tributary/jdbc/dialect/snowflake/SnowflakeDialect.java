package dev.tributary.jdbc.dialect.snowflake;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.dialect.Dialect.ErrorKind;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.ValueLimit;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Snowflake, which has no savepoints. Its driver does not know java.time, so dates and times travel as ISO text. */
public final class SnowflakeDialect extends JdbcDialect {
    private static final int NETWORK_ERROR = 200_015;

    public SnowflakeDialect() {
        // The driver's class has another name from version 4 on.
        driver("", "net.snowflake", "snowflake-jdbc", "4.4.1");
        // An account may have other formats, and its zone is that of Los Angeles unless it says otherwise.
        onConnect("""
                ALTER SESSION SET TIMEZONE = 'UTC', DATE_INPUT_FORMAT = 'AUTO', TIME_INPUT_FORMAT = 'AUTO',
                TIMESTAMP_INPUT_FORMAT = 'AUTO', TIME_OUTPUT_FORMAT = 'HH24:MI:SS.FF9',
                TIMESTAMP_NTZ_OUTPUT_FORMAT = 'YYYY-MM-DD"T"HH24:MI:SS.FF9',
                TIMESTAMP_LTZ_OUTPUT_FORMAT = 'YYYY-MM-DD"T"HH24:MI:SS.FF9TZH:TZM',
                TIMESTAMP_TZ_OUTPUT_FORMAT = 'YYYY-MM-DD"T"HH24:MI:SS.FF9TZH:TZM'""");
        features(Feature.BACKSLASH_ESCAPES, Feature.DOLLAR_QUOTES, Feature.SLASH_COMMENTS, Feature.READS_PAST_WRITERS);
        readAs(Type.TIMESTAMPTZ, "timestampltz", "timestamptz");
        sendAsText(Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMPTZ);
        createAs(Kind.STRING, "VARCHAR");
        createByName(Kind.BINARY);
        // A bare TIMESTAMP is whichever kind the account says.
        createAs(Kind.TIMESTAMP, "TIMESTAMP_NTZ(7)");
        createAs(Kind.TIMESTAMPTZ, "TIMESTAMP_TZ(7)");
        errorCodes(ErrorKind.LOCK_TIMEOUT, 625);
        errorCodes(ErrorKind.LOST_CONNECTION, NETWORK_ERROR);
    }

    /** The driver calls every whole NUMBER a BIGINT, though it has up to 38 digits. */
    @Override
    protected Type describedType(DbColumn column) {
        if (!column.isOfType("number")) {
            return super.describedType(column);
        }
        return column.scale() == 0 && column.precision() <= 18 ? Type.INT64 : decimalOf(column);
    }

    @Override
    public boolean hasAnyScale(DbColumn column) {
        return column.isOfType("decfloat");
    }

    @Override
    public Getter getter(DbColumn column, Type wanted) {
        return switch (typeOf(column).kind()) {
            // Its text has passed through the Julian calendar.
            case DATE -> rows -> orNull(LocalDate.ofEpochDay(rows.getInt(column.index())), rows);
            case TIME -> parsed(column, LocalTime::parse);
            case TIMESTAMP -> parsed(column, LocalDateTime::parse);
            case TIMESTAMPTZ -> parsed(column, OffsetDateTime::parse);
            default -> super.getter(column, wanted);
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
    public String placeholder(Type type) {
        return type.isTemporal() ? "CAST(? AS " + ddlOf(type, false) + ")" : "?";
    }

    /** A NULL is all that an ordinary table refuses of a value that fits, so it is held back before it can end the flow. */
    @Override
    public TableRules rulesOf(Table written, Connection open) {
        return new TableRules(written, open, this) {
            @Override
            public List<ValueLimit> limits(DbColumn column, Type type) throws SQLException {
                List<ValueLimit> limits = super.limits(column, type);
                if (!column.nullable()) {
                    limits.add(ValueLimit.notNull(ErrorCode.REFUSED, "is not allowed in a NOT NULL column"));
                }
                return limits;
            }

            @Override
            public Map<String, List<String>> constraints() {
                return Map.of();
            }
        };
    }
}
