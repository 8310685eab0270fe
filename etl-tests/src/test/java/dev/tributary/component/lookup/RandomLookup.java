package dev.tributary.component.lookup;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A random lookup with its data, and what nested loops make of it. */
final class RandomLookup {
    private static final List<String> TEXTS =
            List.of("", "a", "A", "a ", "é", "É", "e", "😀", "it's", "long shared prefix 1", "LONG shared prefix 1");

    private record Row(List<String> key, Integer from, Integer to, String value) {}

    private final Random random;
    private final List<Boolean> isText;
    private final boolean ignoreCase;
    private final boolean dated;
    private final boolean hasEnds;
    private final String duplicates;
    private final String noMatch;
    private final List<Row> input;
    private final List<Row> reference;

    RandomLookup(Random random) {
        this.random = random;
        isText = Stream.generate(random::nextBoolean)
                .limit(1 + random.nextInt(2))
                .toList();
        ignoreCase = random.nextInt(3) == 0;
        dated = random.nextBoolean();
        hasEnds = dated && random.nextInt(4) > 0;
        duplicates = pick(List.of("fail", "fail", "first", "last"));
        noMatch = pick(List.of("fail", "ignore", "ignore", "redirect", "redirect", "error"));
        int disorder = duplicates.equals("fail") ? 40 : 1 + random.nextInt(2) * 40;
        List<Row> rows = rows(random.nextInt(5) == 0 ? 4 : 70, disorder);
        Set<List<String>> seen = new HashSet<>();
        reference = random.nextInt(3) == 0
                ? rows.stream().filter(row -> seen.add(fold(row.key))).toList()
                : rows;
        input = rows(noMatch.equals("fail") ? 4 : 50, 1);
    }

    /** Writes the data, and returns a source named "known" for the reference. */
    String write(Project project) {
        project.write("in.csv", csv(input)).write("known.csv", csv(reference));
        return source("known", "int64");
    }

    /** Fills a table "known", whose text columns have this type. */
    void load(Connection database, String textType) throws SQLException {
        String keys = IntStream.range(0, isText.size())
                .mapToObj(key -> "k" + key + " " + (isText.get(key) ? textType : "BIGINT"))
                .collect(joining(", "));
        execute(database, "CREATE TABLE known (n INT, " + keys + ", since BIGINT, until INT, v VARCHAR(99))");
        // An index that gives a key's rows in another order than the table.
        execute(database, "CREATE INDEX by_key ON known (k0, n DESC)");
        try (PreparedStatement insert =
                database.prepareStatement("INSERT INTO known VALUES (?" + ", ?".repeat(isText.size() + 3) + ")")) {
            for (int number = 0; number < reference.size(); number++) {
                Row row = reference.get(number);
                insert.setInt(1, number);
                int parameter = 1;
                for (Object value : Stream.concat(row.key.stream(), Stream.of(row.from, row.to, row.value))
                        .toList()) {
                    insert.setObject(++parameter, value);
                }
                insert.execute();
            }
        }
    }

    /** The input, the lookup with these attributes and children, and its destinations. */
    String flow(String referenceAttributes, String children) {
        String on = IntStream.range(0, isText.size()).mapToObj(key -> "k" + key).collect(joining(", "));
        return source("in", "int32")
                + "<lookup name='find' %s on='%s' columns='v as found' collation='%s' duplicates='%s' no-match='%s' %s %s>%s</lookup>"
                        .formatted(
                                referenceAttributes,
                                on,
                                ignoreCase ? "ignore-case" : "binary",
                                duplicates,
                                noMatch,
                                dated ? "at='since' valid-from='since'" : "",
                                hasEnds ? "valid-to='until'" : "",
                                children)
                + "<csv-destination path='matched.csv' columns='n, found' header='false'/>"
                + switch (noMatch) {
                    case "redirect" ->
                        "<csv-destination input='find.no-match' path='missed.csv' columns='n' header='false'/>";
                    case "error" ->
                        "<csv-destination input='find.error' path='missed.csv' columns='n' header='false'/>";
                    default -> "";
                };
    }

    void check(Project project, Result result) {
        StringBuilder matched = new StringBuilder();
        StringBuilder missed = new StringBuilder();
        for (int number = 0; number < input.size(); number++) {
            List<String> values = matches(input.get(number));
            if (values.isEmpty() && noMatch.equals("fail")) {
                result.fails("no row of", "(row " + (number + 1) + " of \"in\")");
                return;
            }
            if (duplicates.equals("fail") && new HashSet<>(values).size() > 1) {
                result.fails("they differ", "(row " + (number + 1) + " of \"in\")");
                return;
            }
            if (!values.isEmpty()) {
                matched.append(
                        number + "," + field(values.get(duplicates.equals("last") ? values.size() - 1 : 0)) + "\n");
            } else if (noMatch.equals("ignore")) {
                matched.append(number + ",\n");
            } else {
                missed.append(number + "\n");
            }
        }
        result.succeeds();
        assertThat(project.read("matched.csv")).isEqualTo(matched.toString());
        if (noMatch.equals("redirect") || noMatch.equals("error")) {
            assertThat(project.read("missed.csv")).isEqualTo(missed.toString());
        }
    }

    private List<String> matches(Row row) {
        if (row.key.contains(null) || (dated && row.from == null)) {
            return List.of();
        }
        List<Row> begun = reference.stream()
                .filter(known -> fold(known.key).equals(fold(row.key)) && (!dated || start(known) <= row.from))
                .toList();
        int latest = begun.stream().mapToInt(RandomLookup::start).max().orElse(0);
        return begun.stream()
                .filter(known -> !dated || (hasEnds ? known.to == null || row.from < known.to : start(known) == latest))
                .map(Row::value)
                .toList();
    }

    private static int start(Row row) {
        return row.from == null ? Integer.MIN_VALUE : row.from;
    }

    private List<String> fold(List<String> key) {
        return key.stream()
                .map(part -> part != null && ignoreCase ? part.toLowerCase(Locale.ROOT) : part)
                .toList();
    }

    /** One row in {@code disorder} has a value that does not follow from its key. */
    private List<Row> rows(int most, int disorder) {
        List<Row> rows = new ArrayList<>();
        for (int count = random.nextInt(most); rows.size() < count; ) {
            List<String> key = isText.stream()
                    .map(text -> random.nextInt(12) == 0 ? null : text ? pick(TEXTS) : "" + (random.nextInt(6) - 2))
                    .toList();
            Integer from = random.nextInt(10) == 0 ? null : random.nextInt(20) - 5;
            Integer to = random.nextInt(6) == 0 ? null : (from == null ? 0 : from) + random.nextInt(8) - 1;
            String value = random.nextInt(disorder) == 0
                    ? pick(Arrays.asList(null, "", "x", "y", "z".repeat(70)))
                    : "v" + fold(key).hashCode();
            rows.add(new Row(key, from, to, value));
        }
        return rows;
    }

    private String source(String name, String numberType) {
        return "<csv-source name='%s' path='%s.csv' header='false'><column name='n' type='int32'/>"
                        .formatted(name, name)
                + IntStream.range(0, isText.size())
                        .mapToObj(key -> "<column name='k%d' type='%s'/>"
                                .formatted(key, isText.get(key) ? "string" : numberType))
                        .collect(joining())
                + "<column name='since' type='%s'/><column name='until' type='int32'/><column name='v'/></csv-source>"
                        .formatted(numberType);
    }

    private static String csv(List<Row> rows) {
        StringBuilder text = new StringBuilder();
        for (int number = 0; number < rows.size(); number++) {
            Row row = rows.get(number);
            text.append(number);
            Stream.concat(row.key.stream(), Stream.of(row.from, row.to, row.value))
                    .forEach(value -> text.append(',').append(field(value)));
            text.append('\n');
        }
        return text.toString();
    }

    private static String field(Object value) {
        return value == null ? "" : value.equals("") ? "\"\"" : value.toString();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static void execute(Connection database, String sql) throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.execute(sql);
        }
    }
}
