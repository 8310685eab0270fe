package dev.tributary.component.aggregate.fold;

import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.key.KeyEncoder;
import java.util.List;

/** What to fold: rows whose first columns are the keys of {@code order}, into those keys and then the measures. */
public record Grouping(Schema schema, Ordering order, List<Measure> measures) {
    int keyCount() {
        return order.keys().size();
    }

    KeyEncoder encoder() {
        return new KeyEncoder(schema, order);
    }

    Grouping with(List<Measure> others) {
        return new Grouping(schema, order, others);
    }
}
