package dev.tributary.bench.data;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What visitors did, by email address. 2% of the addresses are no customer's. */
final class Events implements Table {
    private static final long FIRST_ID = 9_000_000_001L;
    private static final List<String> KINDS = List.of("open", "click", "login", "search", "purchase", "unsubscribe");

    @Override
    public List<Column> columns() {
        return List.of(
                new Column("event_id", "int64"),
                new Column("email", "string"),
                new Column("kind", "string"),
                new Column("occurred_at", "timestamp"));
    }

    @Override
    public int rowCount(Scale scale) {
        return scale.of(2_500_000);
    }

    @Override
    public List<@Nullable String> row(int number, Scale scale) {
        Dice dice = new Dice("events", number);
        Person visitor = new Person(dice.reference(scale.of(Customers.STANDARD_ROWS), 2));
        return Arrays.asList(Long.toString(FIRST_ID + number), visitor.email(), dice.pick(KINDS), dice.timestamp());
    }
}
