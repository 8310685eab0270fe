package dev.tributary.bench.data;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Twelve months of each account, in order. */
final class Balances implements Table {
    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");

    @Override
    public List<Column> columns() {
        return List.of(
                new Column("account_id", "int32"),
                new Column("month", "string"),
                new Column("amount", "decimal(12,2)"));
    }

    @Override
    public int rowCount(Scale scale) {
        return scale.of(8_400_000);
    }

    @Override
    public List<@Nullable String> row(int number, Scale scale) {
        return Arrays.asList(
                Integer.toString(number / MONTHS.size() + 1),
                MONTHS.get(number % MONTHS.size()),
                new Dice("balances", number).money(10_000));
    }
}
