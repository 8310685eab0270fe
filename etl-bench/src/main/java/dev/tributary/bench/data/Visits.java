package dev.tributary.bench.data;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Visits to pages. One customer makes half of them, and among the rest low ids are far more frequent than high ones. */
final class Visits implements Table {
    @Override
    public List<Column> columns() {
        return List.of(
                new Column("visit_id", "int64"),
                new Column("url", "string"),
                new Column("customer_id", "int32"),
                new Column("seconds", "int32"));
    }

    @Override
    public int rowCount(Scale scale) {
        return scale.of(2_000_000);
    }

    @Override
    public List<@Nullable String> row(int number, Scale scale) {
        Dice dice = new Dice("visits", number);
        int customers = scale.of(Customers.STANDARD_ROWS);
        int customer = dice.percent(50) ? 1 + customers / 2 : (int) StrictMath.pow(customers, dice.fraction());
        return Arrays.asList(
                Integer.toString(number + 1),
                Pages.address(dice.reference(scale.of(Pages.STANDARD_ROWS), 1)),
                Integer.toString(customer),
                Integer.toString(dice.below(600)));
    }
}
