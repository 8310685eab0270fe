package dev.tributary.data;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column of a stream. A required column is never NULL. It remembers what it was made from, which is no part of its
 * equality.
 *
 * @param parents the columns that give it its values; none if they come from outside the data flow
 * @param formula how they are computed from those, or null if they are copied
 * @param isRounded whether their last place has been rounded, as a quotient's or an average's has
 */
public record Column(
        String name,
        Type type,
        boolean required,
        List<Column> parents,
        @Nullable String formula,
        boolean isRounded) {
    public Column(String name, Type type, boolean required, List<Column> parents, @Nullable String formula) {
        this(name, type, required, parents, formula, false);
    }

    public Column(String name, Type type, boolean required) {
        this(name, type, required, List.of(), null);
    }

    public Column(String name, Type type) {
        this(name, type, false);
    }

    public Column named(String newName) {
        return new Column(newName, type, required, List.of(this), null, isRounded);
    }

    /** An equal column that is taken from this one, and can be told from it by identity. */
    public Column copy() {
        return named(name);
    }

    public Column nullable() {
        return new Column(name, type, false, List.of(this), null, isRounded);
    }

    /** This column, with each value taken from one of those. */
    public Column takenFrom(List<Column> sources) {
        return new Column(
                name,
                type,
                required,
                List.copyOf(sources),
                null,
                sources.stream().anyMatch(Column::isRounded));
    }

    /** This column, with its values computed from those. */
    public Column computedFrom(List<Column> sources, String how) {
        return new Column(name, type, required, List.copyOf(sources), how, isRounded);
    }

    public Column rounded(boolean is) {
        return new Column(name, type, required, parents, formula, is);
    }

    public boolean isNamed(String other) {
        return name.equalsIgnoreCase(other);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column column
                && name.equals(column.name)
                && type.equals(column.type)
                && required == column.required;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, type, required);
    }

    @Override
    public String toString() {
        return name + " " + type + (required ? " required" : "");
    }
}
