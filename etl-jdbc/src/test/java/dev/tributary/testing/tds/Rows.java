package dev.tributary.testing.tds;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A result. */
record Rows(List<TdsColumn> columns, List<Object[]> values) {
    /** From columns like "name, column_id int", which are names unless they have a type. */
    static Rows of(String columns, Stream<Object[]> values) {
        return new Rows(
                Arrays.stream(columns.split(", "))
                        .map(Tokens::of)
                        .map(column -> new TdsColumn(
                                column.next().name(), column.isEmpty() ? SqlType.NAME : SqlType.parse(column)))
                        .toList(),
                values.toList());
    }

    static Object[] row(Object... values) {
        return values;
    }
}
