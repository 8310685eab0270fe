package dev.tributary.jdbc.read;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.value.Ticks;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.state.cursor.Watermark;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A condition for the rows from a cursor's place on, which an index can answer. It may select too much, since a database
 * or its driver may round a value, but never too little.
 *
 * @param column quoted
 * @param sql with one ? for {@code value}; it may have an OR
 */
public record CursorFilter(String column, String sql, Type type, Vector value) {
    private static final BigDecimal SECOND = BigDecimal.valueOf(Ticks.PER_SECOND);

    /** Calendars differ before this, and SQL Server's datetime has nothing earlier. */
    private static final BigDecimal FIRST_MOMENT =
            BigDecimal.valueOf(LocalDate.of(1754, 1, 1).toEpochDay() * Ticks.PER_DAY);

    /** Empty if the database would not compare the column as a {@code type}, or if there is nothing to leave out. */
    public static Optional<CursorFilter> of(
            DbColumn column, Type type, @Nullable BigDecimal lowest, JdbcDialect dialect) {
        boolean isText = dialect.typeOf(column).isText();
        if (lowest == null || (type.isMoment() && lowest.compareTo(FIRST_MOMENT) < 0)) {
            return Optional.empty();
        }
        String name = dialect.quote(column.name());
        if (dialect.keepsToItsTypes()) {
            return isText ? Optional.empty() : atLeast(name, type.isInteger() ? Type.INT64 : type, lowest);
        }
        if (type.isMoment()) {
            return fromDayBefore(name, lowest);
        }
        return column.typeName().matches(".*(char|clob|text).*")
                ? Optional.empty()
                : atLeast(name, type.isInteger() ? Type.INT64 : Type.FLOAT64, lowest);
    }

    /** A single's 0.1 is above a double's, and a datetime's .007 is really .00667. */
    private static Optional<CursorFilter> atLeast(String column, Type type, BigDecimal lowest) {
        BigDecimal bound = switch (type.kind()) {
            case FLOAT64 -> lowest.subtract(lowest.abs().movePointLeft(6));
            case TIMESTAMP, TIMESTAMPTZ -> secondBefore(lowest);
            default -> lowest;
        };
        return Optional.ofNullable(Watermark.floor(type, bound))
                .map(value -> new CursorFilter(column, column + " >= ?", type, value));
    }

    /**
     * SQLite's text may have a T or a space, and any offset. So the index is asked from the day before, and datetime() drops
     * what it can read and finds too early. Whatever sorts before the years is no date, and is to be reported.
     */
    private static Optional<CursorFilter> fromDayBefore(String column, BigDecimal lowest) {
        Vector day = Watermark.floor(Type.DATE, lowest.subtract(BigDecimal.valueOf(Ticks.PER_DAY)));
        Vector moment = Watermark.floor(Type.TIMESTAMP, secondBefore(lowest));
        if (day == null || moment == null) {
            return Optional.empty();
        }
        String sql = "(" + column + " >= ? AND coalesce(datetime(" + column + ") >= '"
                + TextFormatter.of(Type.TIMESTAMP).toString(moment, 0) + "', 1)) OR " + column + " < '1000-'";
        return Optional.of(new CursorFilter(
                column, sql, Type.STRING, TextFormatter.of(Type.DATE).format(day)));
    }

    private static BigDecimal secondBefore(BigDecimal ticks) {
        return ticks.divide(SECOND, 0, RoundingMode.FLOOR)
                .subtract(BigDecimal.ONE)
                .multiply(SECOND);
    }
}
