package dev.tributary.http.odata;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.state.cursor.Cursor;
import dev.tributary.state.cursor.CursorPlan;
import dev.tributary.state.cursor.Watermark;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URI;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds a cursor's property to what is selected, and its lowest value to the filter. */
final class OdataCursor {
    private final OdataQuery query;
    private final Property property;

    /** Whether a filter can be written: a format means that the service has it as text. */
    private final boolean isComparable;

    OdataCursor(CursorPlan plan, OdataQuery query) {
        this.query = query;
        SourceColumn column = plan.declared()
                .orElseGet(() -> SourceColumn.found(
                        query.properties().get(0).column().position(),
                        plan.isKnown() ? plan.column() : "cursor",
                        Type.STRING));
        Property named = Property.of(List.of(column), query.isDataverse()).get(0);
        if (!named.annotation().isEmpty()) {
            throw new Mistake("its cursor is an annotation, by which a service cannot filter. Name a property.");
        }
        // A filter needs the service's own spelling, which a column that was found has.
        property = query.properties().stream()
                .filter(other -> other.key().equalsIgnoreCase(named.key()))
                .map(other -> new Property(other.name(), "", named.column()))
                .findFirst()
                .orElse(named);
        isComparable = column.format() == null;
    }

    /** What to ask the service for in this run. */
    OdataQuery begin(Cursor cursor, URI root) {
        cursor.begin(root.toString(), query.entitySet(), property.column().type(), null);
        Watermark mark = cursor.watermark();
        String lowest = mark == null || !isComparable ? null : literal(mark);
        String filter = query.filter();
        if (lowest != null) {
            String recent =
                    query.days().inFilter(property.name() + " ge " + lowest) + " or " + property.name() + " eq null";
            filter = filter.isEmpty() ? recent : "(" + filter + ") and (" + recent + ")";
        }
        List<Property> all =
                Stream.concat(query.properties().stream(), Stream.of(property)).toList();
        return new OdataQuery(query.entitySet(), all, filter, query.isDataverse(), query.days());
    }

    /** Rounded down to what every service takes. A day begins one earlier, since its zone may not be the service's. */
    private static @Nullable String literal(Watermark mark) {
        BigDecimal lowest = mark.lowest();
        if (lowest == null) {
            return null;
        }
        if (mark.type().isNumber()) {
            return lowest.signum() < 0
                    ? null
                    : lowest.setScale(0, RoundingMode.FLOOR).toPlainString();
        }
        Vector floor = Watermark.floor(Type.TIMESTAMPTZ, lowest);
        if (floor == null
                || !(Values.get(Type.TIMESTAMPTZ, floor, 0) instanceof OffsetDateTime moment)
                || moment.getYear() < 1754) {
            return null;
        }
        return mark.type().equals(Type.DATE)
                ? moment.toLocalDate().minusDays(1).toString()
                : moment.toInstant().truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
