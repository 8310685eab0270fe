package dev.tributary.database;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Expanded;
import org.jspecify.annotations.Nullable;

/** The attributes that say which rows of a database to read. */
public record TableOrQuery(
        @Doc("The table or view to read, in any letter case: `Orders`, `sales.Orders`, `[Order Details]`.") @Nullable
        Expanded table,

        @Doc("The query to read, in place of a table.") @Nullable
        Query query,

        @Doc("Whether it reads the same moment as the flow's other sources and lookups on its connection.")
        @Default("true")
        boolean snapshot) {
    public boolean isGiven() {
        return table != null || query != null;
    }

    /** Throws unless exactly one is given. */
    public void requireOne() {
        if ((table == null) == (query == null)) {
            throw new Mistake(
                    isGiven()
                            ? "it has both table and <query>. Remove one."
                            : "it has nothing to read. Add table=\"...\" or a <query>.");
        }
    }
}
