package dev.tributary.bench.data;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** People whose names have accents and either letter case, so that a language orders them unlike their bytes. */
final class Members implements Table {
    private static final List<String> STARTS =
            List.of("Mü Mu Schö Scho Ä A Ö O É E Gr Kö Ko Bä Ba Zi Wei de De von Lé Le Ñu Nu Å".split(" "));
    private static final List<String> SYLLABLES =
            List.of("ller mann berg ßel ssel gen dorf lin ré re stein bach hä ha ner ki tz wald".split(" "));

    @Override
    public List<Column> columns() {
        return List.of(new Column("member_id", "int32"), new Column("name", "string"), new Column("joined", "date"));
    }

    @Override
    public int rowCount(Scale scale) {
        return scale.of(1_000_000);
    }

    @Override
    public List<@Nullable String> row(int number, Scale scale) {
        Dice dice = new Dice("members", number);
        return Arrays.asList(Integer.toString(number + 1), word(dice) + " " + word(dice), dice.date());
    }

    private static String word(Dice dice) {
        return dice.pick(STARTS) + dice.pick(SYLLABLES) + (dice.percent(50) ? dice.pick(SYLLABLES) : "");
    }
}
