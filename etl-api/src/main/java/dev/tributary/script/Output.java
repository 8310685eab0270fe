package dev.tributary.script;

import org.jspecify.annotations.Nullable;

/** Where a {@link RowScript} adds its rows. They go on when the call that added them returns. */
public interface Output {
    /** Adds a row with the columns that are kept from the input's row, and NULL in the declared ones. */
    NewRow add();

    /** A row that has been added. */
    interface NewRow {
        /** Sets a declared column, to a value of a class that {@link Row#get} gives. One that does not fit is a row error. */
        NewRow set(String column, @Nullable Object value);
    }
}
