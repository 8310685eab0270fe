package dev.tributary.jdbc.scd;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.Keys;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.value.Values;
import dev.tributary.jdbc.scd.RoleOptions.Role;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sorted row that a history refers to. */
final class SortedRow {
    private Page page;
    private int index;

    /** Sorted rows, with bytes by which the columns of each role are compared at once. */
    static final class Page {
        final Batch rows;
        private final Map<Role, KeyEncoder> encoders;
        private final Map<Role, Vector> codes = new EnumMap<>(Role.class);

        Page(Batch rows, Map<Role, KeyEncoder> encoders) {
            this.rows = rows;
            this.encoders = encoders;
        }

        Vector codes(Role role) {
            return codes.computeIfAbsent(
                    role, key -> requireNonNull(encoders.get(key)).encode(rows));
        }

        /** Copies those of the rows that are on this page, so that a few of them do not keep it all in memory. */
        void release(Stream<SortedRow> held) {
            List<SortedRow> own =
                    held.filter(row -> equals(row.page)).distinct().toList();
            if (own.isEmpty()) {
                return;
            }
            Batch picked = rows.gather(own.stream().mapToInt(row -> row.index).toArray(), own.size());
            Page copy = new Page(Batch.concat(List.of(picked)), encoders);
            for (int at = 0; at < own.size(); at++) {
                own.get(at).page = copy;
                own.get(at).index = at;
            }
        }
    }

    SortedRow(Page page, int index) {
        this.page = page;
        this.index = index;
    }

    /** As a batch with no columns, which knows where the row came from. */
    Batch alone() {
        return page.rows.select(0, 0).slice(index, index + 1);
    }

    boolean agrees(Role role, SortedRow other) {
        return Keys.compare(page.codes(role), index, other.page.codes(role), other.index) == 0;
    }

    long getLong(int column, long ifNull) {
        Vector values = page.rows.column(column);
        return values.isNull(index) ? ifNull : values.getLong(index);
    }

    boolean lacksAny(int[] columns) {
        return Arrays.stream(columns)
                .anyMatch(column -> page.rows.column(column).isNull(index));
    }

    void copy(int column, VectorBuilder to) {
        to.appendFrom(page.rows.column(column), index);
    }

    String describe(Dimension dimension, int... columns) {
        return TextFormatter.describe(dimension.layout, columns, page.rows, index);
    }

    private @Nullable Object get(int column, Schema layout) {
        return Values.get(layout.type(column), page.rows.column(column), index);
    }

    /** The first of the columns in which the two differ. */
    int difference(SortedRow other, int[] columns, Schema layout) {
        return Arrays.stream(columns)
                .filter(column -> !Objects.deepEquals(get(column, layout), other.get(column, layout)))
                .findFirst()
                .orElseThrow();
    }
}
