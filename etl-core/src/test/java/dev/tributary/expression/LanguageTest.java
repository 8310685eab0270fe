package dev.tributary.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Column;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.expression.check.Context;
import dev.tributary.expression.eval.Expression;
import dev.tributary.expression.syntax.SyntaxNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of the language, each a line of a file under resources/expression. */
class LanguageTest {
    private static final Schema COLUMNS = new Schema(
            List.of(new Column("id", Type.INT32, true), new Column("name", Type.STRING), new Column("day", Type.DATE)));
    private static final Map<String, Context.Value> VARIABLES = Map.of(
            "n", new Context.Value(Type.INT32, 7),
            "nothing", new Context.Value(Type.INT32, null),
            "run.started", new Context.Value(Type.TIMESTAMPTZ, OffsetDateTime.parse("2024-06-01T12:30Z")));

    private final List<String> warnings = new ArrayList<>();
    private final Context context =
            new Context(COLUMNS, VARIABLES::get, Collation.BINARY, TextStyle.of(null, null), warnings::add, List.of());

    @TestFactory
    Stream<DynamicTest> values() throws IOException {
        return eachLine("values.txt", (text, expected) -> {
            Expression expression = bind(text);
            List<RowFault> faults = new ArrayList<>();
            Vector one = expression.evaluate(new Batch(1), 0, faults);
            String value =
                    one.isNull(0) ? "NULL" : TextFormatter.of(expression.type()).toString(one, 0);
            assertThat(faults).isEmpty();
            assertThat((value.isEmpty() ? "\"\"" : value)
                            + (expected.contains(" :: ") ? " :: " + expression.type() : ""))
                    .as(text)
                    .isEqualTo(expected);
        });
    }

    @TestFactory
    Stream<DynamicTest> mistakes() throws IOException {
        return eachLine(
                "mistakes.txt",
                (text, expected) -> assertThatThrownBy(() -> bind(text), text)
                        .isInstanceOf(Mistake.class)
                        .hasMessageContaining(expected));
    }

    @TestFactory
    Stream<DynamicTest> rowErrors() throws IOException {
        return eachLine("faults.txt", (text, expected) -> {
            List<RowFault> faults = new ArrayList<>();
            assertThat(bind(text).evaluate(new Batch(1), 0, faults).isNull(0))
                    .as(text)
                    .isTrue();
            assertThat(faults).hasSize(1);
            assertThat(faults.get(0).code() + ": " + faults.get(0).message()).contains(expected);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(%s)",
                "ABS(%s)",
                "%s + 1",
                "- %s",
                "(DT_I4)%s",
                "false ? 0 : %s",
                "COALESCE(%s, 1)",
                "cast(%s as int64)"
            })
    void nestsUpToTheLimitAndNoFurther(String level) {
        String[] halves = level.split("%s", -1);
        IntFunction<String> nested = depth -> halves[0].repeat(depth) + "(@n / (@n - 7))" + halves[1].repeat(depth);
        assertThatThrownBy(bind(nested.apply(SyntaxNode.DEEPEST - 6))::value).hasMessageContaining("divides by zero");
        assertThatThrownBy(() -> bind(nested.apply(20_000))).hasMessageContaining("more than 256 levels");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(%s)", "(?:%s)*", "(%s|b)?", "a?%s", "(?:%s)"})
    void aPatternWorksOrIsRefusedHoweverDeepItIs(String level) {
        String[] halves = level.split("%s", -1);
        IntFunction<String> matching =
                depth -> "REGEX_MATCH('a', '" + halves[0].repeat(depth) + "a" + halves[1].repeat(depth) + "')";
        assertThat(bind(matching.apply(999 / (level.length() - 2))).value()).isEqualTo(true);
        assertThatThrownBy(() -> bind(matching.apply(5000))).isInstanceOf(Mistake.class);
    }

    @Test
    void warnsOfUnequalOnlyBetweenColumnsThatMayBeNull() {
        Stream.of("id != id", "name != 'a'", "name is distinct from name", "COALESCE(name, '') != cast(id as string)")
                .forEach(this::bind);
        assertThat(warnings).isEmpty();
        bind("TRIM(name) != name");
        assertThat(warnings).singleElement().asString().contains("is distinct from");
    }

    @ParameterizedTest
    @CsvSource({
        "cast(id as int64), 0, false",
        "cast(name as string(5)), 1, true",
        "cast(day as timestamp), 2, true",
        "cast(id as string(5)), -1, false",
        "cast(name as int32), -1, true",
        "cast(cast(id as string) as int32), -1, true"
    })
    void aCastKeepsAnOrderAndRulesOutNullOnlyWhereThatIsSure(String text, int orderedLike, boolean mayBeNull) {
        assertThat(bind(text).orderedLike()).isEqualTo(orderedLike);
        assertThat(bind(text).mayBeNull()).isEqualTo(mayBeNull);
    }

    @Test
    void placesAMistakeOnALaterLine() {
        assertThatThrownBy(() -> bind("id > 0\n  and nmae == 'a'")).hasMessageStartingWith("at line 2, character 7 ");
    }

    @Test
    void findsAggregatesAndReadsThemFromTotals() {
        Formula formula = Formula.parse("SUM(id * 2) / count(*) + count(distinct name)");
        assertThat(formula.aggregates().stream()
                        .map(call -> call.function() + " " + call.distinct() + " " + call.argument()))
                .containsExactly("sum false id * 2", "count false null", "count true name");
        assertThat(formula.overTotals(List.of("id", "id", "id")).bind(context).type())
                .isEqualTo(Type.INT32);
    }

    private Expression bind(String text) {
        return Formula.parse(text).bind(context);
    }

    private static Stream<DynamicTest> eachLine(String file, BiConsumer<String, String> check) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/expression", file)).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("# "))
                .map(line -> line.split(" => ", 2))
                .map(parts -> DynamicTest.dynamicTest(parts[0], () -> check.accept(parts[0], parts[1])));
    }
}
