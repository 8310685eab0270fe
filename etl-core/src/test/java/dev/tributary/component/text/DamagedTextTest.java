package dev.tributary.component.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Damage;
import dev.tributary.testing.Dice;
import dev.tributary.testing.Fuzz;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Damage whose effect is known, in random places and under random limits, costs exactly the rows that have it. */
@Tag("slow")
class DamagedTextTest {
    private static final int WIDTH = 40;
    /** Each as we would write it, and none is text, so that a word spoils it. */
    private static final List<Value> VALUES = List.of(
            new Value("int32", "-12"),
            new Value("int64", "1234567890"),
            new Value("decimal(6,2)", "12.50"),
            new Value("float64", "1.5"),
            new Value("boolean", "true"),
            new Value("date", "2024-01-31"),
            new Value("time", "13:05:00"),
            new Value("timestamp", "2024-01-31 13:05:00"),
            new Value("uuid", "123e4567-e89b-12d3-a456-426614174000"));

    private record Value(String type, String text) {}

    private enum Harm {
        NONE,
        BLANK_LINE,
        WORD_FOR_A_VALUE,
        FIELD_ADDED,
        FIELD_LOST
    }

    /** A file with a row's number in its first column, and what reading it must give. */
    private static final class Sample {
        final boolean isFixed;
        final String delimiter;
        final String rowEnd;
        final int footers;
        final List<Value> values = new ArrayList<>(List.of(new Value("int32", "0")));
        final List<String> lines = new ArrayList<>();
        final List<String> rows = new ArrayList<>();
        final List<String> errors = new ArrayList<>();

        Sample(Dice dice) {
            isFixed = dice.oneIn(3);
            delimiter = dice.pick(",", "|", "\t", "||");
            rowEnd = dice.pick("\n", "\r\n", "\r");
            footers = dice.nextInt(2);
            values.addAll(dice.some(VALUES, 3));
            // A last field that is lost must show in a fixed-width row too.
            values.add(VALUES.get(0));
            lines.add(lineOf(
                    IntStream.range(0, values.size()).mapToObj(at -> "c" + at).toList()));
            add(Harm.NONE, dice);
        }

        String lineOf(List<String> fields) {
            return isFixed
                    ? fields.stream()
                            .map(field -> " ".repeat(WIDTH - field.length()) + field)
                            .collect(joining())
                    : String.join(delimiter, fields);
        }

        List<String> nextFields() {
            List<String> fields =
                    new ArrayList<>(values.stream().map(Value::text).toList());
            fields.set(0, String.valueOf(lines.size() + 1));
            return fields;
        }

        void add(Harm harm, Dice dice) {
            List<String> fields = nextFields();
            String line = fields.get(0);
            int column = 1 + dice.nextInt(fields.size() - 1);
            switch (harm) {
                case NONE -> rows.add(String.join(",", fields));
                case BLANK_LINE -> fields.clear();
                case WORD_FOR_A_VALUE -> {
                    fields.set(column, "wrong");
                    errors.add(line + ",conversion,c" + column);
                }
                case FIELD_ADDED -> {
                    fields.add("7");
                    errors.add(line + ",malformed-row,");
                }
                case FIELD_LOST -> {
                    fields.subList(fields.size() - 2, fields.size()).clear();
                    errors.add(line + ",malformed-row,");
                }
            }
            lines.add(lineOf(fields));
        }

        void addSome(List<Harm> harms, Dice dice) {
            for (int left = dice.size(60); left > 0; left--) {
                add(dice.oneIn(4) ? dice.pick(harms) : Harm.NONE, dice);
            }
        }

        Result read(Project project, String policy, Dice dice) {
            String text = String.join(rowEnd, lines) + (rowEnd + "Total").repeat(footers) + dice.pick("", rowEnd);
            String element = isFixed ? "fixed-source" : "csv-source";
            String columns = IntStream.range(0, values.size())
                    .mapToObj(at -> "<column name='c" + at + "' type='"
                            + values.get(at).type() + (isFixed ? "' width='" + WIDTH : "") + "'/>")
                    .collect(joining());
            String layout = isFixed ? "header='true'" : "delimiter='" + delimiter.replace("\t", "tab") + "'";
            return project.withRandomLimits(dice)
                    .write("a.txt", text.getBytes(text.contains("\u00FF") ? ISO_8859_1 : UTF_8))
                    .runFlow(
                            "<%s name='in' path='a.txt' on-error='%s' skip-last='%d' %s>%s</%1$s>"
                                            .formatted(element, policy, footers, layout, columns)
                                    + "<csv-destination path='out/rows' header='false'/>"
                                    + (policy.equals("fail")
                                            ? ""
                                            : "<csv-destination input='in.error' path='out/errors' header='false' columns='error_line, error_code, error_column'/>"));
        }
    }

    @Test
    void theDamagedRowsAndNoOthersAreRedirected() {
        Fuzz.run(120, (dice, project) -> {
            Sample sample = new Sample(dice);
            sample.addSome(List.of(Harm.values()), dice);

            sample.read(project, "redirect", dice).succeeds();

            assertThat(project.read("out/rows").lines()).containsExactlyElementsOf(sample.rows);
            assertThat(project.read("out/errors").lines()).containsExactlyElementsOf(sample.errors);
        });
    }

    @Test
    void theFirstDamagedRowStopsTheRun() {
        Fuzz.run(60, (dice, project) -> {
            Sample sample = new Sample(dice);
            sample.addSome(List.of(Harm.BLANK_LINE), dice);
            sample.add(dice.pick(List.of(Harm.WORD_FOR_A_VALUE, Harm.FIELD_ADDED, Harm.FIELD_LOST)), dice);
            int line = sample.lines.size();
            sample.addSome(List.of(Harm.values()), dice);

            sample.read(project, "fail", dice).fails("a.txt:[" + line + ",");

            assertThat(project.list("out")).isEmpty();
        });
    }

    @Test
    void damageThatWouldMisleadTheRowsAfterItStopsTheRunWhateverThePolicy() {
        Fuzz.run(60, (dice, project) -> {
            Sample sample = new Sample(dice);
            sample.addSome(List.of(Harm.values()), dice);
            boolean isQuote = !sample.isFixed && dice.nextBoolean();
            sample.lines.add((isQuote ? "\"" : "\u00FF") + sample.lineOf(sample.nextFields()));
            int line = sample.lines.size();
            sample.addSome(List.of(Harm.values()), dice);

            sample.read(project, "redirect", dice)
                    .fails("a.txt:[" + line + ",1] "
                            + (isQuote
                                    ? "a quote opens here and is never closed"
                                    : "the bytes here are not valid UTF-8"));

            assertThat(project.list("out")).isEmpty();
        });
    }

    @Test
    void aValueAtTheEdgeOfAnyTypeLosesNoRowAndHarmsNoOther() {
        List<String> edges = Damage.VALUES.stream()
                .filter(text -> text.length() <= WIDTH && text.matches("[^,\\p{Cs}\\x{10000}-\\x{10FFFF}]*"))
                .toList();
        Fuzz.run(60, (dice, project) -> {
            Sample sample = new Sample(dice);
            List<String> doubtful = new ArrayList<>();
            for (String edge : dice.some(edges, 30)) {
                List<String> fields = sample.nextFields();
                fields.set(1 + dice.nextInt(fields.size() - 2), edge);
                doubtful.add(fields.get(0));
                sample.lines.add(sample.lineOf(fields));
                sample.add(Harm.NONE, dice);
            }

            sample.read(project, "redirect", dice).succeeds();

            List<String> all = new ArrayList<>((project.read("out/rows") + project.read("out/errors"))
                    .lines()
                    .toList());
            assertThat(all).containsAll(sample.rows);
            all.removeAll(sample.rows);
            assertThat(all)
                    .map(row -> row.substring(0, row.indexOf(',')))
                    .containsExactlyInAnyOrderElementsOf(doubtful);
        });
    }
}
