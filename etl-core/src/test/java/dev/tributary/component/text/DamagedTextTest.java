package dev.tributary.component.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tributary.testing.Damage;
import dev.tributary.testing.Dice;
import dev.tributary.testing.Fuzz;
import dev.tributary.testing.Project;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Test;

/** Damaged files under random options give rows or a clear error, and the same whatever the size of a block. */
class DamagedTextTest {
    /** A type, a value that suits it, and formats. */
    private static final List<List<String>> TYPES = List.of(
            List.of("string", "\"a, \"\"b\"\"\""),
            List.of("string(3)", "Zoë"),
            List.of("int32", "-12", "#,##0", "0%", "0E0"),
            List.of("int64", "1234567890", "¤0"),
            List.of("decimal(6,2)", "12.50", "#,##0.00;(#)"),
            List.of("decimal(38,20)", "0.125"),
            List.of("float64", "1.5E3", "0.0E0"),
            List.of("boolean", "true", "ja|nein"),
            List.of("date", "2024-01-31", "yyyy-MM-dd", "yy-M-d", "d MMM y"),
            List.of("date", "31 Jan 2024"),
            List.of("time", "13:05:00.5", "H:mm:ss.S", "h:mm a"),
            List.of("timestamp", "2024-01-31 13:05", "yyyy-MM-dd HH:mm"),
            List.of("timestamptz", "2024-01-31T13:05+01:00", "yyyy-MM-dd'T'HH:mmXXX"),
            List.of("uuid", "123e4567-e89b-12d3-a456-426614174000"),
            List.of("binary", "0x00ff", "base64"));

    private static final List<String> OPTIONS = List.of(
            "skip='1'",
            "skip-last='1'",
            "skip-last='2'",
            "empty-rows='keep'",
            "short-rows='pad'",
            "null='-'",
            "locale='de-DE'",
            "locale='ar-EG'",
            "row-delimiter='\\r\\n'",
            "row-delimiter='\\n'",
            "row-delimiter='|\\n'",
            "encoding='windows-1252'",
            "encoding='Shift_JIS'",
            "sorted-by='c0'",
            "file-name-column='f'");

    @Test
    void delimited() {
        Fuzz.run(400, (dice, project) -> {
            List<List<String>> types = dice.some(TYPES, 4);
            String delimiter = dice.pick(",", ",", ";", "\t", ", ", "||");
            String header = IntStream.range(0, types.size())
                    .mapToObj(column -> "c" + column)
                    .collect(joining(delimiter));
            String row = types.stream().map(type -> type.get(1)).collect(joining(delimiter));
            String options = options(
                            dice,
                            "quote='none'",
                            "header='false'",
                            "long-rows='join'",
                            "empty-fields='zero'",
                            "header-row-delimiter='\\n'")
                    + (delimiter.equals("||") ? " delimiter='||'" : "");
            check(
                    project,
                    dice,
                    "csv-source",
                    options,
                    dice.oneIn(6) ? "" : columns(types, dice, type -> ""),
                    header,
                    row);
        });
    }

    @Test
    void fixedWidth() {
        Fuzz.run(300, (dice, project) -> {
            List<List<String>> types = dice.some(TYPES, 4);
            String header = IntStream.range(0, types.size())
                    .mapToObj(column -> ("c" + column + " ".repeat(40))
                            .substring(0, types.get(column).get(1).length()))
                    .collect(joining());
            String row = types.stream().map(type -> type.get(1)).collect(joining());
            String columns = columns(
                    types,
                    dice,
                    type -> " width='" + type.get(1).length() + "'"
                            + dice.pick("", "", " pad='0'", " align='right'", " pad='*' align='left'"));
            check(
                    project,
                    dice,
                    "fixed-source",
                    options(dice, "header='true'", "row-delimiter='none'", "keep-padding='true'"),
                    columns,
                    header,
                    row);
        });
    }

    private static String options(Dice dice, String... more) {
        Map<String, String> byName = new TreeMap<>();
        dice.some(Stream.concat(OPTIONS.stream(), Stream.of(more)).toList(), 4).stream()
                .skip(1)
                .forEach(option -> byName.put(option.split("=", -1)[0], option));
        return String.join(" ", byName.values());
    }

    private static String columns(List<List<String>> types, Dice dice, Function<List<String>, String> more) {
        return IntStream.range(0, types.size())
                .mapToObj(column -> {
                    List<String> type = types.get(column);
                    String format = type.size() > 2 && dice.oneIn(3)
                            ? " format=\"" + dice.pick(type.subList(2, type.size())) + "\""
                            : "";
                    return "<column name='c" + column + "' type='" + type.get(0) + "'" + format + more.apply(type)
                            + "/>";
                })
                .collect(joining());
    }

    private static void check(
            Project project, Dice dice, String element, String options, String columns, String header, String row) {
        String end = options.contains("row-delimiter='none'")
                ? ""
                : options.contains("'|\\n'") ? "|\n" : dice.pick("\n", "\r\n", "\r");
        StringBuilder text = new StringBuilder(header + end);
        for (int rows = dice.size(30); rows > 0; rows--) {
            text.append(dice.oneIn(6) ? Damage.to(row + end, dice) : row + end);
        }
        byte[] data = dice.oneIn(3)
                ? Damage.toFile(text.toString(), dice)
                : text.toString().getBytes(UTF_8);
        String policy = dice.pick("fail", "ignore", "redirect", "redirect", "redirect");
        String source =
                "<%s name='in' path='a.txt' on-error='%s' %s>%s</%1$s>".formatted(element, policy, options, columns);
        project.write("a.txt", data)
                .write(
                        "package.xml",
                        "<package><dataflow>" + source + "<csv-destination path='out/rows'/>"
                                + (policy.equals("redirect")
                                        ? "<csv-destination input='in.error' path='out/errors'/>"
                                        : "")
                                + "</dataflow></package>");
        Fuzz.endsAlike(project, dice, source + "\n" + StringEscapeUtils.escapeJava(new String(data, UTF_8)));
    }
}
