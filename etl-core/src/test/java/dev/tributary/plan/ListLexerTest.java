package dev.tributary.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.element.Inputs;
import dev.tributary.testing.Dice;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ListLexerTest {
    private static final List<String> PIECES = List.of(
            "a", "B", " ", "\t", "\u2003", "[", "]", ",", "=", ".", "*", "as", "desc", "left.", "RIGHT.", "é", "😀",
            "\"");

    @Test
    void anyNameReadsBackAsItWasQuoted() {
        Dice.seeds(5000).mapToObj(Dice::new).forEach(dice -> {
            List<String> names = Stream.generate(() -> dice.text(PIECES, 1 + dice.size(5)))
                    .limit(1 + dice.nextInt(3))
                    .toList();
            String list = String.join(
                    dice.pick(",", " , "), names.stream().map(ListLexer::quote).toList());
            assertThat(Columns.parse(list).items().stream().map(Columns.Item::source))
                    .as(list)
                    .containsExactlyElementsOf(names.stream()
                            .map(name -> new ListLexer.Name(null, name, false))
                            .toList());
        });
    }

    @Test
    void anyOtherTextIsAListOrAMistakeThatSaysWhatToDo() {
        List<Consumer<String>> readers = List.of(Columns::parse, SortKeys::parse, KeyPairs::parse, Inputs::parse);
        Dice.seeds(5000).mapToObj(Dice::new).forEach(dice -> {
            try {
                dice.pick(readers).accept(dice.text(PIECES, dice.size(12)));
            } catch (Mistake mistake) {
                assertThat(mistake.getMessage()).containsPattern("\\. [A-Z].*[.?]$");
            }
        });
    }
}
