package dev.tributary.jdbc.replicate.plan;

import dev.tributary.jdbc.dialect.Catalogue.Declared;
import dev.tributary.jdbc.dialect.DbColumn;

/**
 * A column of the source, and the one that the target needs for it.
 *
 * @param wanted as a new table would have it
 */
public record ColumnPlan(DbColumn source, Declared declared, Declared wanted) {
    public String name() {
        return wanted.name();
    }
}
