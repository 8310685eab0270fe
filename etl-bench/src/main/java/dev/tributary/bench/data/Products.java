package dev.tributary.bench.data;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Products, with ids from 1. */
final class Products implements Table {
    static final int STANDARD_ROWS = 50_000;
    private static final List<String> MATERIALS = List.of("Steel", "Oak", "Cotton", "Glass", "Bamboo", "Ceramic");
    private static final List<String> THINGS = List.of("lamp", "chair", "bottle", "shelf", "basket", "clock", "tray");
    private static final List<String> CATEGORIES = List.of("Kitchen", "Garden", "Office", "Bathroom", "Outdoors");

    @Override
    public List<Column> columns() {
        return List.of(
                new Column("product_id", "int32"),
                new Column("product_name", "string"),
                new Column("category", "string"),
                new Column("price", "decimal(12,2)"));
    }

    @Override
    public int rowCount(Scale scale) {
        return scale.of(STANDARD_ROWS);
    }

    @Override
    public List<@Nullable String> row(int number, Scale scale) {
        Dice dice = new Dice("products", number);
        String name = dice.pick(MATERIALS) + " " + dice.pick(THINGS) + " " + dice.below(1000);
        return Arrays.asList(Integer.toString(number + 1), name, dice.pick(CATEGORIES), dice.money(500));
    }
}
