package dev.tributary.bench.data;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Texts of about 2,000 characters, most with commas and quotes and some with line ends. One in 1,000 is far longer. */
final class Articles implements Table {
    @Override
    public List<Column> columns() {
        return List.of(
                new Column("article_id", "int32"), new Column("published", "date"), new Column("body", "string"));
    }

    @Override
    public int rowCount(Scale scale) {
        return scale.of(150_000);
    }

    @Override
    public List<@Nullable String> row(int number, Scale scale) {
        Dice dice = new Dice("articles", number);
        int length = dice.below(dice.percent(0.1) ? 400_000 : 3600);
        StringBuilder body = new StringBuilder("Notice");
        while (body.length() < length) {
            body.append(". ").append(Objects.toString(Notes.next(dice), ""));
        }
        return Arrays.asList(Integer.toString(number + 1), dice.date(), body.toString());
    }
}
