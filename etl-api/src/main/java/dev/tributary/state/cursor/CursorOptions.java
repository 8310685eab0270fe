package dev.tributary.state.cursor;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Expanded;
import org.jspecify.annotations.Nullable;

/** The attributes that make a source incremental. If they are {@linkplain #isGiven given}, bind a {@link CursorPlan}. */
public record CursorOptions(
        @Doc(
                "A column that grows: a number, a date or a timestamp. A run gives only the [rows that no committed run gave](guides/incremental.md).")
        @Nullable
        Expanded cursor,

        @Doc(
                "How far behind the cursor's highest value a row may still turn up. By default `1h` for a timestamp, `1d` for a date and `1000` for a number.")
        @Nullable
        Expanded lag,

        @Doc("The cursor's lowest value in the first run. By default, everything is read.") @Nullable
        Expanded start) {
    public CursorOptions {
        if (cursor == null && (lag != null || start != null)) {
            throw new Mistake((lag != null ? "lag" : "start")
                    + " does nothing without a cursor. Add cursor=\"...\" with a column that grows, or remove it.");
        }
        if (cursor != null && cursor.text().isBlank()) {
            throw new Mistake("cursor is empty. Name a column that grows, or remove it.");
        }
    }

    public boolean isGiven() {
        return cursor != null;
    }
}
