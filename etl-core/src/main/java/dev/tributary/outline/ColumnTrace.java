package dev.tributary.outline;

import dev.tributary.data.Column;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column at one component, and where it comes from. */
public final class ColumnTrace {
    private final Place place;
    private final Set<ColumnTrace> from = new LinkedHashSet<>();
    /** By a list, since the JVM takes milliseconds to make a record's own {@code hashCode} and {@code equals}. */
    private final Map<List<Object>, Place> origins = new LinkedHashMap<>();

    private @Nullable String formula;

    /** {@code part} is an index among the parts of the sketch. */
    public record Place(int part, String stream, String column) {}

    ColumnTrace(int part, String stream, Column column, Map<Column, ColumnTrace> earlier) {
        place = new Place(part, stream, column.name());
        follow(column, earlier);
    }

    private void follow(Column column, Map<Column, ColumnTrace> earlier) {
        ColumnTrace input = earlier.get(column);
        if (input != null) {
            from.add(input);
            origins.putAll(input.origins);
        } else if (column.formula() == null && column.parents().isEmpty()) {
            origins.put(
                    List.of(place.part, place.stream, column.name()),
                    new Place(place.part, place.stream, column.name()));
        } else {
            formula = formula == null ? column.formula() : formula;
            column.parents().forEach(parent -> follow(parent, earlier));
        }
    }

    public Place place() {
        return place;
    }

    /** The columns of the component's inputs that give it its values. */
    public Collection<ColumnTrace> from() {
        return from;
    }

    /** Where those values enter the data flow, which may be at this very component. */
    public Collection<Place> origins() {
        return origins.values();
    }

    /** How this component computes it, or null if it is copied. */
    public @Nullable String formula() {
        return formula;
    }
}
