package dev.tributary.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Column;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.expression.check.Context;
import dev.tributary.expression.eval.Expression;
import dev.tributary.expression.function.BuiltIn;
import dev.tributary.testing.Damage;
import dev.tributary.testing.Dice;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every function, operator and cast on arguments of any type and extreme values, and then with damage to its text. */
class WildExpressionTest {
    private static final Map<String, String> COLUMNS = new TreeMap<>(Map.ofEntries(
            Map.entry("int32", "0|-1|3|2147483647|-2147483648"),
            Map.entry("int64", "0|-1|2|9223372036854775807|-9223372036854775808"),
            Map.entry("decimal(18,4)", "0|-0.0001|2.5|99999999999999.9999|-99999999999999.9999"),
            Map.entry("decimal(38,0)", "0|-1|5|" + "9".repeat(38) + "|-" + "9".repeat(38)),
            Map.entry("decimal(38,38)", "0|0.5|-0." + "9".repeat(38)),
            Map.entry("float64", "0|-0|0.5|1e308|-1e308|4.9e-324|NaN|Infinity"),
            Map.entry("string", "| |a|İß😀|12|1e999999999|2024-02-30|$9\\|-"),
            Map.entry("boolean", "true|false"),
            Map.entry("date", "0001-01-01|2024-02-29|9999-12-31"),
            Map.entry("time", "00:00|23:59:59.9999999"),
            Map.entry("timestamp", "0001-01-01 00:00|2024-03-31 02:30|9999-12-31 23:59:59.9999999"),
            Map.entry("timestamptz", "0001-01-01 00:00Z|9999-12-31 23:59:59.9999999Z"),
            Map.entry("uuid", "f".repeat(32)),
            Map.entry("binary", "0x|0x00|0xff80")));
    private static final List<String> TYPES = List.copyOf(COLUMNS.keySet());
    private static final Schema SCHEMA = new Schema(IntStream.range(0, TYPES.size())
            .mapToObj(index -> new Column("v" + index, Type.parse(TYPES.get(index)), index % 2 == 0))
            .toList());
    private static final int ROWS = 16;

    private static final List<String> LITERALS = List.of(
            "null",
            "0",
            "-1",
            "1",
            "39",
            "2147483647",
            "9223372036854775807L",
            "0xFFFFFFFF",
            "1.50",
            "1e308",
            "''",
            "'a'",
            "\"\\x0000\"",
            "\"\\xD800\"",
            "'(a)|(b)'",
            "'$2'",
            "'yyyy'",
            "'#,##0.0E0'",
            "'ar-EG'",
            "'Pacific/Kiritimati'",
            "'2024-01-31'",
            "true",
            "@run.started");
    private static final List<String> PARTS =
            List.of("'year'", "'qq'", "'month'", "'wk'", "'iso_week'", "'dw'", "'hh'", "'ms'");
    private static final List<String> FORMS = List.of(
            "(_ + _)",
            "(_ - _)",
            "(_ * _)",
            "(_ / _)",
            "(_ % _)",
            "(_ & _)",
            "(_ < _)",
            "(_ == _)",
            "(_ in (_, _))",
            "(_ is distinct from _)",
            "-_",
            "~_",
            "(v1 ? _ : _)",
            "case when v1 then _ else _ end",
            "cast(_ as TYPE)",
            "cast(_ as TYPE)",
            "try_cast(_ as TYPE)",
            "cast(_ as TYPE format 'yyyy')",
            "cast(_ as TYPE format '0.0' locale 'de-DE')",
            "(DT_I2)_",
            "(DT_UI8)_",
            "(DT_R4)_",
            "(DT_BOOL)_",
            "(DT_CY)_",
            "(DT_NUMERIC,38,37)_",
            "(DT_WSTR,5)_",
            "(DT_STR,50,1252)_",
            "(DT_BYTES,4)_",
            "(DT_GUID)_",
            "(DT_DATE)_",
            "(DT_DBDATE)_",
            "(DT_DBTIME2,3)_",
            "(DT_DBTIMESTAMPOFFSET,7)_");

    @Test
    void aValueFitsItsTypeAndIsTheSameInABatchAsAlone() throws BadValue {
        List<String> functions = Stream.of(BuiltIn.values())
                .map(function -> function.signature()
                        .replace("...", "x")
                        .replaceAll("[\\[\\]]", "")
                        .replace("part", "PART")
                        .replaceAll("\\b[a-z]+\\b", "_"))
                .toList();
        assertThat(functions).contains("SUBSTRING(_, _, _)", "DATEADD(PART, _, _)");
        Dice dice = new Dice(7);
        Batch rows = rows(dice);
        Context.Value started = new Context.Value(Type.TIMESTAMPTZ, OffsetDateTime.parse("2024-06-01T12:30Z"));
        Context context = new Context(
                SCHEMA, name -> started, Collation.BINARY, TextStyle.of(null, null), warning -> {}, List.of());
        int valid = 0;
        for (int count = 0; count < 6000; count++) {
            String whole = expression(dice, functions);
            String text = dice.oneIn(5) ? Damage.to(whole, dice) : whole;
            try {
                check(Formula.parse(text).bind(context), rows, text);
                valid++;
            } catch (Mistake mistake) {
                assertThat(mistake.getMessage())
                        .as(text)
                        .containsPattern("^at .*the expression|^the expression is empty");
            }
        }
        assertThat(valid).isGreaterThan(1000);
    }

    private static void check(Expression expression, Batch rows, String text) throws BadValue {
        List<RowFault> faults = new ArrayList<>();
        Vector values = expression.evaluate(rows, 0, faults);
        assertThat(faults.isEmpty() || expression.mayFail()).as(text).isTrue();
        for (int row = 0; row < rows.size(); row++) {
            List<RowFault> own = new ArrayList<>();
            Object alone = Values.get(expression.type(), expression.evaluate(rows.slice(row, row + 1), 0, own), 0);
            Object fitted = Values.get(expression.type(), Values.vectorOf(expression.type(), alone), 0);
            assertThat(Objects.deepEquals(Values.get(expression.type(), values, row), fitted))
                    .as(text)
                    .isTrue();
            assertThat(
                            own.isEmpty()
                                    ? alone != null || expression.mayBeNull()
                                    : alone == null && faults.remove(own.get(0).inRow(row)))
                    .as(text)
                    .isTrue();
        }
        assertThat(faults).as(text).isEmpty();
    }

    private static Batch rows(Dice dice) throws BadValue {
        Vector[] columns = new Vector[TYPES.size()];
        for (int index = 0; index < columns.length; index++) {
            VectorBuilder values = new VectorBuilder(ROWS);
            TextParser parser = new TextParser(SCHEMA.type(index), TextStyle.PLAIN);
            for (int row = 0; row < ROWS; row++) {
                if (!SCHEMA.column(index).required() && dice.oneIn(9)) {
                    values.appendNull();
                } else {
                    parser.append(dice.pick(COLUMNS.get(TYPES.get(index)).split("\\|", -1)), values);
                }
            }
            columns[index] = values.build();
        }
        return new Batch(ROWS, columns);
    }

    private static String expression(Dice dice, List<String> functions) {
        return Pattern.compile("(?<![A-Z])_|TYPE|(?<=\\()PART")
                .matcher(dice.pick(dice.nextBoolean() ? functions : FORMS))
                .replaceAll(hole -> Matcher.quoteReplacement(
                        switch (hole.group()) {
                            case "TYPE" -> dice.pick(TYPES);
                            case "PART" -> dice.pick(PARTS);
                            default ->
                                dice.oneIn(8)
                                        ? expression(dice, functions)
                                        : dice.oneIn(4) ? dice.pick(LITERALS) : column(dice);
                        }));
    }

    /** Most functions take text and integers. */
    private static String column(Dice dice) {
        return "v" + TYPES.indexOf(dice.oneIn(2) ? dice.pick("string", "string", "int32") : dice.pick(TYPES));
    }
}
