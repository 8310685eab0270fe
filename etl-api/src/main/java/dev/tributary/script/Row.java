package dev.tributary.script;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row of the input. Names match in any letter case, and NULL is null. It stays valid, so a script may keep it. */
public interface Row {
    /** The names of its columns, in order. */
    List<String> columns();

    /**
     * By the column's type, a Boolean, Integer, Long, Double, BigDecimal, String, byte[], LocalDate, LocalTime,
     * LocalDateTime, OffsetDateTime in UTC or UUID.
     */
    @Nullable
    Object get(String column);

    /** The value as its own class, or an integer as a Long or a BigDecimal. Any other class stops the run. */
    <T> @Nullable T get(String column, Class<T> type);

    default boolean isNull(String column) {
        return get(column) == null;
    }

    default @Nullable String getString(String column) {
        return get(column, String.class);
    }

    default @Nullable Boolean getBoolean(String column) {
        return get(column, Boolean.class);
    }

    default @Nullable Integer getInt(String column) {
        return get(column, Integer.class);
    }

    default @Nullable Long getLong(String column) {
        return get(column, Long.class);
    }

    default @Nullable Double getDouble(String column) {
        return get(column, Double.class);
    }

    default @Nullable BigDecimal getDecimal(String column) {
        return get(column, BigDecimal.class);
    }

    default @Nullable LocalDate getDate(String column) {
        return get(column, LocalDate.class);
    }

    default @Nullable LocalDateTime getTimestamp(String column) {
        return get(column, LocalDateTime.class);
    }
}
