package dev.tributary.state.cursor;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.state.State;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of a cursor's state. Before the first run, and after {@code --set}, most are missing.
 *
 * @param table "" for a query
 * @param start as the user wrote it; no row below it ever comes
 * @param from the place from which on the last run has remembered its rows
 * @param believed the highest place that was not far ahead, from which {@code lag} counts
 */
record StoredCursor(
        String table,
        String column,
        @Nullable Axis axis,
        @Nullable String start,
        @Nullable BigDecimal lag,
        @Nullable BigDecimal from,
        @Nullable BigDecimal believed,
        @Nullable BigDecimal highest) {
    /** Of these values, and of the data that {@link GivenRows} keeps. */
    private static final int VERSION = 1;

    static StoredCursor of(State state) {
        Map<String, String> values = state.values();
        try {
            if (!values.isEmpty() && Integer.parseInt(values.getOrDefault("version", "")) > VERSION) {
                throw RunFailure.other("the cursor of " + state.name()
                        + " was stored by a newer Tributary, and is left as it is. Run that version.");
            }
            return new StoredCursor(
                    values.getOrDefault("table", ""),
                    values.getOrDefault("column", ""),
                    values.containsKey("axis") ? Axis.valueOf(values.get("axis")) : null,
                    values.get("start"),
                    place(values.get("lag")),
                    place(values.get("from")),
                    place(values.get("believed")),
                    place(values.get("highest")));
        } catch (IllegalArgumentException unreadable) {
            throw state.damaged("its values are not those of a cursor");
        }
    }

    private static @Nullable BigDecimal place(@Nullable String text) {
        return text == null ? null : new BigDecimal(text);
    }

    /** False before the first run, and after {@code --set}. */
    boolean hasRun() {
        return lag != null;
    }

    void putIn(State state) {
        Map<String, String> values = new HashMap<>(Map.of("version", "" + VERSION, "table", table, "column", column));
        put(values, "axis", axis == null ? null : axis.name());
        put(values, "start", start);
        put(values, "lag", lag);
        put(values, "from", from);
        put(values, "believed", believed);
        put(values, "highest", highest);
        state.put(values);
    }

    private static void put(Map<String, String> values, String name, @Nullable Object value) {
        if (value != null) {
            values.put(name, value.toString());
        }
    }
}
