package dev.tributary.component.join;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

/** Compares sort and merge-join with nested loops, under random batch sizes, threads and memory. */
class RandomJoinTest {
    private static final List<String> TEXTS = List.of(
            "",
            "a",
            "A",
            "ab",
            "a ",
            "é",
            "É",
            "～",
            "😀",
            "long shared prefix 1",
            "long shared prefix 10",
            "LONG shared prefix 1");

    /** A key column: its type on each side, values as they are written, and their order. */
    private record Key(String leftType, String rightType, List<String> values, Comparator<String> order) {}

    private record Row(List<String> key, String id) {}

    @Tag("slow")
    @Property(tries = 400, seed = "2027")
    void agreesWithANaiveJoinOnManySeeds(@ForAll long seed) {
        agreesWithANaiveJoin(seed);
    }

    @Property(tries = 40, seed = "1")
    void agreesWithANaiveJoin(@ForAll long seed) {
        Random random = new Random(seed);
        boolean ignoreCase = random.nextBoolean();
        List<Key> keys = Stream.generate(() -> randomKey(random, ignoreCase))
                .limit(1 + random.nextInt(3))
                .toList();
        List<Boolean> descending =
                keys.stream().map(key -> random.nextInt(3) == 0).toList();
        Comparator<Row> order = Comparator.comparingInt(row -> row.key.size());
        for (int index = 0; index < keys.size(); index++) {
            int column = index;
            Comparator<Row> byKey =
                    Comparator.comparing(row -> row.key.get(column), Comparator.nullsFirst(keys.get(column).order));
            order = order.thenComparing(descending.get(column) ? byKey.reversed() : byKey);
        }
        List<Row> left = randomRows(random, keys, "l");
        List<Row> right = randomRows(random, keys, "r");
        String by = IntStream.range(0, keys.size())
                .mapToObj(key -> "k" + key + (descending.get(key) ? " desc" : ""))
                .collect(joining(", "));
        boolean nullsEqual = random.nextBoolean();
        StringBuilder flow = new StringBuilder();
        for (String side : List.of("l", "r")) {
            flow.append("<csv-source path='%s.csv'><column name='%s'/>".formatted(side, side));
            for (int key = 0; key < keys.size(); key++) {
                flow.append("<column name='k%d' type='%s'/>"
                        .formatted(key, side.equals("l") ? keys.get(key).leftType : keys.get(key).rightType));
            }
            flow.append("</csv-source><sort name='%s' by='%s' collation='%s'/>"
                    .formatted(side, by, ignoreCase ? "ignore-case" : "binary"));
        }
        for (JoinType type : JoinType.values()) {
            flow.append(
                    "<merge-join left='l' right='r' type='%s' nulls-equal='%s' columns='%s'/><csv-destination path='%s.csv' header='false'/>"
                            .formatted(type, nullsEqual, type.givesPairs() ? "l, r" : "l", type));
        }
        try (Project project = Project.temporary().withRandomLimits(random)) {
            project.write("l.csv", toCsv(left, "l", keys.size()))
                    .write("r.csv", toCsv(right, "r", keys.size()))
                    .runFlow(flow.toString())
                    .succeeds();
            for (JoinType type : JoinType.values()) {
                assertThat(project.read(type + ".csv").lines())
                        .as("%s by %s", type, by)
                        .containsExactlyElementsOf(naiveJoin(left, right, order, type, nullsEqual));
            }
        }
    }

    private static List<String> naiveJoin(
            List<Row> left, List<Row> right, Comparator<Row> order, JoinType type, boolean nullsEqual) {
        boolean givesPairs = !Set.of(JoinType.SEMI, JoinType.ANTI).contains(type);
        boolean keepsLeft = Set.of(JoinType.LEFT, JoinType.FULL, JoinType.ANTI).contains(type);
        boolean keepsRight = Set.of(JoinType.RIGHT, JoinType.FULL).contains(type);
        List<Row> joined = new ArrayList<>();
        Set<Row> matched = new HashSet<>();
        for (Row row : left) {
            List<Row> partners = right.stream()
                    .filter(other -> order.compare(row, other) == 0 && (nullsEqual || !row.key.contains(null)))
                    .toList();
            matched.addAll(partners);
            if (givesPairs) {
                partners.forEach(partner -> joined.add(new Row(row.key, row.id + "," + partner.id)));
            }
            if (partners.isEmpty() ? keepsLeft : type == JoinType.SEMI) {
                joined.add(new Row(row.key, row.id + (givesPairs ? "," : "")));
            }
        }
        right.stream()
                .filter(row -> keepsRight && !matched.contains(row))
                .forEach(row -> joined.add(new Row(row.key, "," + row.id)));
        return joined.stream().sorted(order).map(Row::id).toList();
    }

    private static Key randomKey(Random random, boolean ignoreCase) {
        Comparator<String> numeric = Comparator.comparing(BigDecimal::new);
        Comparator<String> text = Comparator.comparing(
                value -> (ignoreCase ? value.toLowerCase(Locale.ROOT) : value)
                        .codePoints()
                        .toArray(),
                Arrays::compare);
        List<Key> choices = List.of(
                new Key("string", "string(30)", TEXTS, text),
                new Key("int32", "int64", List.of("-2147483648", "-1", "0", "1", "256", "2147483647"), numeric),
                new Key(
                        "int32",
                        "int32",
                        IntStream.range(-40, 40)
                                .mapToObj(number -> number * 977 + "")
                                .toList(),
                        numeric),
                new Key(
                        "int64",
                        "int64",
                        List.of("-9223372036854775808", "-9223372036854775807", "0", "9223372036854775807"),
                        numeric),
                new Key("decimal(5,1)", "decimal(9,3)", List.of("-10.5", "-0.1", "0", "3", "3.1"), numeric),
                new Key("decimal(38,2)", "decimal(12,2)", List.of("-1000.01", "-0.01", "0", "0.01", "99999"), numeric),
                new Key("float64", "float64", List.of("-1e300", "-0.5", "-0", "0", "1e-300", "2.5"), numeric),
                new Key(
                        "date",
                        "date",
                        List.of("0001-01-01", "1969-12-31", "1970-01-01", "9999-12-31"),
                        Comparator.naturalOrder()),
                new Key(
                        "timestamp",
                        "timestamp",
                        List.of("1969-12-31 23:59:59.9999999", "1970-01-01 00:00:00", "2024-01-31 13:05:00"),
                        Comparator.naturalOrder()),
                new Key("boolean", "boolean", List.of("false", "true"), Comparator.naturalOrder()),
                new Key(
                        "binary",
                        "binary",
                        List.of("0x", "0x00", "0x0000", "0x0001", "0x01", "0x0100", "0x02", "0xff"),
                        Comparator.naturalOrder()),
                new Key(
                        "uuid",
                        "uuid",
                        Stream.of("0", "7", "8", "f")
                                .map(digit -> digit.repeat(32))
                                .toList(),
                        Comparator.naturalOrder()));
        return choices.get(random.nextInt(3) == 0 ? 0 : random.nextInt(choices.size()));
    }

    private static List<Row> randomRows(Random random, List<Key> keys, String prefix) {
        int variety = 1 + random.nextInt(random.nextBoolean() ? 3 : 80);
        return IntStream.range(0, random.nextInt(1 << (1 + random.nextInt(7))))
                .mapToObj(number -> new Row(
                        Arrays.asList(keys.stream()
                                .map(key -> random.nextInt(8) == 0
                                        ? null
                                        : key.values.get(random.nextInt(Math.min(variety, key.values.size()))))
                                .toArray(String[]::new)),
                        prefix + number))
                .toList();
    }

    private static String toCsv(List<Row> rows, String id, int keys) {
        String header =
                id + IntStream.range(0, keys).mapToObj(key -> ",k" + key).collect(joining());
        return rows.stream()
                .map(row -> row.id
                        + row.key.stream()
                                .map(value -> value == null ? "," : ",\"" + value + "\"")
                                .collect(joining()) + "\n")
                .collect(joining("", header + "\n", ""));
    }
}
