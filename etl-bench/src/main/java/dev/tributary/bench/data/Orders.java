package dev.tributary.bench.data;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders. 2% name an unknown customer, 0.5% name none, and 1% name an unknown product. */
final class Orders implements Table {
    private static final long FIRST_ID = 5_000_000_001L;
    private static final List<String> STATUSES =
            List.of("new", "confirmed", "shipped", "delivered", "returned", "cancelled");

    private final int standardRows;

    Orders() {
        this(5_000_000);
    }

    Orders(int standardRows) {
        this.standardRows = standardRows;
    }

    @Override
    public List<Column> columns() {
        return List.of(
                new Column("order_id", "int64"),
                new Column("customer_id", "int32"),
                new Column("product_id", "int32"),
                new Column("order_date", "date"),
                new Column("quantity", "int32"),
                new Column("amount", "decimal(12,2)"),
                new Column("status", "string"),
                new Column("note", "string"));
    }

    @Override
    public int rowCount(Scale scale) {
        return scale.of(standardRows);
    }

    @Override
    public List<@Nullable String> row(int number, Scale scale) {
        Dice dice = new Dice("orders", number);
        return Arrays.asList(
                Long.toString(FIRST_ID + number),
                dice.percent(0.5) ? null : Integer.toString(dice.reference(scale.of(Customers.STANDARD_ROWS), 2)),
                Integer.toString(dice.reference(scale.of(Products.STANDARD_ROWS), 1)),
                dice.date(),
                Integer.toString(1 + dice.below(99)),
                dice.money(10_000),
                dice.pick(STATUSES),
                Notes.next(dice));
    }
}
