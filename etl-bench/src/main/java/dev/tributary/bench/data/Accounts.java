package dev.tributary.bench.data;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Forty columns of most types, a tenth of whose values are NULL. */
final class Accounts implements Table {
    private static final List<String> TIERS = List.of("basic", "standard", "premium", "partner", "trial");

    private record Series(String prefix, int count, String type, Function<Dice, @Nullable String> value) {}

    private static final List<Series> SERIES = List.of(
            new Series("month", 12, "decimal(12,2)", dice -> dice.money(10_000)),
            new Series("count", 8, "int32", dice -> Integer.toString(dice.below(100_000))),
            new Series("tier", 6, "string", dice -> dice.pick(TIERS)),
            new Series("day", 4, "date", Dice::date),
            new Series("flag", 3, "boolean", dice -> Boolean.toString(dice.percent(50))),
            new Series("score", 2, "float64", dice -> Double.toString((1001 + 2 * dice.below(5_000_000)) / 1000.0)),
            new Series("seen", 2, "timestamp", Dice::timestamp),
            new Series("token", 1, "uuid", dice -> new UUID(dice.bits(), dice.bits()).toString()),
            new Series("note", 1, "string", Notes::next));

    @Override
    public List<Column> columns() {
        List<Column> columns = new ArrayList<>(List.of(new Column("account_id", "int32")));
        for (Series series : SERIES) {
            for (int number = 1; number <= series.count(); number++) {
                columns.add(new Column(series.prefix() + "_" + number, series.type()));
            }
        }
        return columns;
    }

    @Override
    public int rowCount(Scale scale) {
        return scale.of(600_000);
    }

    @Override
    public List<@Nullable String> row(int number, Scale scale) {
        Dice dice = new Dice("accounts", number);
        List<@Nullable String> row = new ArrayList<>();
        row.add(Integer.toString(number + 1));
        for (Series series : SERIES) {
            for (int index = 0; index < series.count(); index++) {
                row.add(dice.percent(10) ? null : series.value().apply(dice));
            }
        }
        return row;
    }
}
