package dev.tributary.bench.data;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Web pages, whose addresses differ only after 70 characters. */
final class Pages implements Table {
    static final int STANDARD_ROWS = 300_000;

    static String address(int id) {
        return "https://shop.example.com/catalogue/home-and-garden/products/view?item=" + id;
    }

    @Override
    public List<Column> columns() {
        return List.of(new Column("url", "string"), new Column("created", "date"), new Column("words", "int32"));
    }

    @Override
    public int rowCount(Scale scale) {
        return scale.of(STANDARD_ROWS);
    }

    @Override
    public List<@Nullable String> row(int number, Scale scale) {
        Dice dice = new Dice("pages", number);
        return Arrays.asList(address(number + 1), dice.date(), Integer.toString(dice.below(5000)));
    }
}
