package dev.tributary.component.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

/** Aggregates of random rows, in any order and under any limits, against H2 and against exact arithmetic. */
@Tag("slow")
class RandomAggregateTest {
    private static final List<String> NAMES = List.of("a", "t", "n", "big", "d", "wide", "dt");
    private static final List<String> TYPES =
            List.of("int32", "string", "int32", "int64", "decimal(18,2)", "decimal(36,1)", "date");

    /** Ours, and H2's where it rounds an average to another scale. */
    private static final List<String> TOTALS = List.of(
            "count(*)",
            "count(n)",
            "count(distinct t)",
            "count(distinct n)",
            "sum(distinct n)",
            "count(distinct wide)",
            "sum(n)",
            "sum(d)",
            "sum(wide)",
            "sum(n * 2 + a)",
            "sum(cast(big as decimal(19,0)))",
            "max(n) - min(n)",
            "min(t)",
            "max(t)",
            "min(big)",
            "max(big)",
            "min(d)",
            "max(wide)",
            "min(wide)",
            "max(dt)",
            "avg(n)|cast(sum(n) / cast(count(n) as numeric(20)) as numeric(40,6))",
            "avg(d)|cast(avg(d) as numeric(40,6))",
            "avg(big)|cast(avg(cast(big as numeric(19))) as numeric(40,6))");

    @Property(tries = 80, seed = "5")
    void agreesWithH2(@ForAll long seed) throws SQLException {
        Random random = new Random(seed);
        List<String> keys = pick(List.of("a", "t", "big", "wide", "dt"), random.nextInt(4), random);
        List<String> order = keys.stream()
                .map(key -> key + (random.nextInt(4) == 0 ? " desc" : ""))
                .toList();
        List<String> totals = pick(TOTALS, 1 + random.nextInt(6), random);
        int spread = 1 << random.nextInt(9);
        List<List<String>> rows = Stream.generate(() -> row(random, spread))
                .limit(random.nextInt(8) == 0 ? 0 : random.nextInt(300))
                .toList();
        int sorted = random.nextInt(order.size() + 1);

        StringBuilder flow = new StringBuilder("<csv-source path='in.csv' empty-rows='keep'>");
        for (int column = 0; column < NAMES.size(); column++) {
            flow.append("<column name='%s' type='%s'/>".formatted(NAMES.get(column), TYPES.get(column)));
        }
        flow.append("</csv-source>")
                .append(sorted == 0 ? "" : "<sort by='" + String.join(",", order.subList(0, sorted)) + "'/>")
                .append(keys.isEmpty() ? "<aggregate>" : "<aggregate group-by='" + String.join(",", order) + "'>");
        for (int total = 0; total < totals.size(); total++) {
            flow.append("<column name='c" + total + "'>" + totals.get(total).replaceAll("\\|.*", "") + "</column>");
        }
        flow.append("</aggregate><csv-destination path='out.csv' header='false'/>");
        try (Project project = Project.temporary().withRandomLimits(random)) {
            project.write(
                            "in.csv",
                            Stream.concat(Stream.of(NAMES), rows.stream())
                                    .map(row -> String.join(",", row) + "\n")
                                    .collect(Collectors.joining()))
                    .runFlow(flow.toString())
                    .succeeds();
            assertThat(project.read("out.csv").replace("\"\"", ""))
                    .as("%s", flow)
                    .isEqualTo(askH2(rows, keys, order, totals));
        }
    }

    @Property(tries = 60, seed = "6")
    void aFloatSumIsTheExactSumRoundedOnce(@ForAll long seed) {
        Random random = new Random(seed);
        int range = 1 << random.nextInt(12);
        Map<Integer, BigDecimal> exact = new TreeMap<>();
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < 150; row++) {
            int key = random.nextInt(5);
            double value = Math.scalb(random.nextDouble() - 0.5, Math.min(1010, random.nextInt(range) - range / 2));
            lines.add(key + "," + value);
            if (random.nextBoolean()) {
                lines.add(key + "," + -value);
            }
            exact.merge(
                    key,
                    lines.get(lines.size() - 1).equals(key + "," + value) ? new BigDecimal(value) : BigDecimal.ZERO,
                    BigDecimal::add);
        }
        Collections.shuffle(lines, random);
        try (Project project = Project.temporary().withRandomLimits(random)) {
            project.write("in.csv", "k,x\n" + String.join("\n", lines))
                    .runFlow("""
                            <csv-source path="in.csv"><column name="k" type="int32"/><column name="x" type="float64"/></csv-source>
                            <aggregate group-by="k"><column name="s">sum(x)</column></aggregate>
                            <csv-destination path="out.csv" columns="s" header="false"/>
                            """)
                    .succeeds();
            assertThat(project.read("out.csv").lines().map(Double::valueOf))
                    .containsExactlyElementsOf(
                            exact.values().stream().map(BigDecimal::doubleValue).toList());
        }
    }

    /** The range of the keys grows both ways, perhaps too far for a slot each, and the sort competes for memory. */
    @Property(tries = 60, seed = "7")
    void keysThatDriftApartKeepTheirGroupsAndTheirOrder(@ForAll long seed) {
        Random random = new Random(seed);
        boolean descending = random.nextBoolean();
        Comparator<Long> ascending = Comparator.nullsFirst(Comparator.naturalOrder());
        Map<Long, Integer> counts = new TreeMap<>(descending ? ascending.reversed() : ascending);
        StringBuilder rows = new StringBuilder("k,x\n");
        int leap = random.nextInt(1500);
        for (int row = 0; row < 500; row++) {
            long near = row == leap ? random.nextLong() : random.nextInt(row + 1) - row / 2;
            Long key = random.nextInt(20) == 0 ? null : near;
            counts.merge(key, 1, Integer::sum);
            rows.append(Objects.toString(key, "")).append(",1\n");
        }
        try (Project project = Project.temporary().withRandomLimits(random)) {
            project.write("in.csv", rows.toString())
                    .runFlow("""
                    <csv-source path="in.csv"><column name="k" type="int64"/><column name="x"/></csv-source>
                    <aggregate group-by="k %s">
                      <column name="n">count(*)</column><column name="wide">REPLICATE(min(x), 500)</column>
                    </aggregate>
                    <sort by="wide"/>
                    <csv-destination path="out.csv" columns="k, n" header="false"/>
                    """.formatted(descending ? "desc" : "asc"))
                    .succeeds();
            assertThat(project.read("out.csv").lines())
                    .containsExactlyElementsOf(counts.entrySet().stream()
                            .map(group -> Objects.toString(group.getKey(), "") + "," + group.getValue())
                            .toList());
        }
    }

    /** Stretches of new keys go round the table, and stretches of old ones go into it. */
    @Property(tries = 20, seed = "8")
    void keysThatRepeatOnlyLateKeepTheirTotalsAndTheirFirstSpelling(@ForAll long seed) {
        Random random = new Random(seed);
        Map<String, List<Integer>> groups = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        StringBuilder rows = new StringBuilder("k,x\n");
        int fresh = 200 + random.nextInt(1000);
        for (int row = 0; row < 6000; row++) {
            String key = (random.nextBoolean() ? "k" : "K") + (row < fresh ? row : random.nextInt(2 * fresh));
            int value = random.nextInt(1000);
            groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(value);
            rows.append(key + "," + value + "\n");
        }
        try (Project project = Project.temporary().withRandomLimits(random)) {
            project.write("in.csv", rows.toString()).runFlow("""
                            <csv-source path="in.csv"><column name="k"/><column name="x" type="int32"/></csv-source>
                            <aggregate group-by="k" collation="ignore-case">
                              <column name="total">sum(x)</column><column name="first">max(k)</column>
                            </aggregate>
                            <csv-destination path="out.csv" header="false"/>
                            """).succeeds();
            assertThat(project.read("out.csv").lines())
                    .containsExactlyElementsOf(groups.entrySet().stream()
                            .map(group -> group.getKey() + ","
                                    + group.getValue().stream()
                                            .mapToInt(value -> value)
                                            .sum() + "," + group.getKey())
                            .toList());
        }
    }

    private static List<String> pick(List<String> from, int count, Random random) {
        List<String> shuffled = new ArrayList<>(from);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, count);
    }

    private static List<String> row(Random random, int spread) {
        String sign = random.nextBoolean() ? "-" : "";
        return Stream.of(
                        "" + random.nextInt(spread),
                        "é".repeat(random.nextInt(2) * 7) + Integer.toString(random.nextInt(spread), 3),
                        sign + random.nextInt(50),
                        "" + (Long.MAX_VALUE + random.nextInt(spread) - spread / 4),
                        sign + "999999999999999".repeat(random.nextInt(2)) + random.nextInt(10) + ".25",
                        sign + "123456789012345678901234567890".repeat(random.nextInt(2)) + random.nextInt(spread)
                                + ".5",
                        LocalDate.ofEpochDay(random.nextInt(spread) - 2).toString())
                .map(value -> random.nextInt(6) == 0 ? "" : value)
                .toList();
    }

    private static String askH2(List<List<String>> rows, List<String> keys, List<String> order, List<String> totals)
            throws SQLException {
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:");
                Statement statement = h2.createStatement()) {
            statement.execute(
                    "create table r (a int, t varchar, n int, big bigint, d numeric(18,2), wide numeric(36,1), dt date)");
            for (List<String> row : rows) {
                statement.execute(row.stream()
                        .map(value -> value.isEmpty() ? "null" : "'" + value + "'")
                        .collect(Collectors.joining(",", "insert into r values (", ")")));
            }
            String columns = Stream.concat(keys.stream(), totals.stream().map(total -> total.replaceAll(".*\\|", "")))
                    .collect(Collectors.joining(","));
            String grouping = keys.isEmpty()
                    ? ""
                    : " group by " + String.join(",", keys) + " order by " + String.join(",", order);
            StringBuilder lines = new StringBuilder();
            try (ResultSet result = statement.executeQuery("select " + columns + " from r" + grouping)) {
                while (result.next()) {
                    for (int column = 1; column <= keys.size() + totals.size(); column++) {
                        lines.append(column == 1 ? "" : ",").append(Objects.toString(result.getString(column), ""));
                    }
                    lines.append('\n');
                }
            }
            return lines.toString();
        }
    }
}
