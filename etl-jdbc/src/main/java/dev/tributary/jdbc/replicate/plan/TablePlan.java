package dev.tributary.jdbc.replicate.plan;

import dev.tributary.jdbc.dialect.Catalogue.Declared;
import dev.tributary.jdbc.dialect.Catalogue.Shape;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.Table;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table to copy.
 *
 * @param key empty if its rows cannot be told apart
 * @param cursor null if the table is replaced, or follows the log
 * @param deletes whether the target loses the rows that the source does not have
 * @param existing null if the target has to be created
 */
public record TablePlan(
        String label,
        Shape source,
        List<ColumnPlan> columns,
        List<ColumnPlan> key,
        @Nullable String where,
        @Nullable DbColumn cursor,
        boolean followsLog,
        boolean deletes,
        Table.Home home,
        String name,
        @Nullable Shape existing) {

    /** What follows FROM for the rows that are copied and meet a further condition. */
    public String rows(@Nullable String condition) {
        return Stream.of(where, condition)
                .filter(Objects::nonNull)
                .map(part -> "(" + part + "\n)")
                .reduce((first, second) -> first + " AND " + second)
                .map(all -> source.table().sql() + " WHERE " + all)
                .orElse(source.table().sql());
    }

    public boolean isIncremental() {
        return cursor != null || followsLog;
    }

    /** Whether the source itself sees to it that no two rows share the key. */
    public boolean hasPrimaryKey() {
        return key.stream().map(column -> column.source().name()).toList().equals(source.key());
    }

    /** The target's column for one of these, or -1. */
    public int indexIn(Shape target, ColumnPlan column) {
        List<String> names = target.columns().stream().map(Declared::name).toList();
        boolean hasTwin = columns.stream()
                        .filter(other -> other.name().equalsIgnoreCase(column.name()))
                        .count()
                > 1;
        return names.indexOf(
                hasTwin
                        ? column.name()
                        : Table.match(column.name(), names, "columns").orElse(""));
    }
}
