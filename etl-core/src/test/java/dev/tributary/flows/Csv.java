package dev.tributary.flows;

import static java.util.stream.Collectors.joining;

import dev.tributary.flows.Domain.Kind;
import dev.tributary.testing.Dice;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds a flow's sources and destinations, in random formats, and makes the text of their files. */
final class Csv {
    record File(String path, String text, Charset encoding) {
        byte[] bytes() {
            return text.getBytes(encoding);
        }
    }

    private final Flow flow;
    private final Dice dice;

    Csv(Flow flow) {
        this.flow = flow;
        dice = flow.dice;
    }

    File addSource(List<Domain> domains, int count) {
        Rows rows = randomRows(domains, count);
        Order order = rows.order();
        boolean header = !dice.oneIn(8);
        List<Field> inFile = header && dice.oneIn(3) ? dice.shuffled(rows.fields()) : rows.fields();
        int extra = header && dice.oneIn(4) ? dice.nextInt(inFile.size() + 1) : -1;
        String delimiter = anyDelimiter();
        String rowEnd = dice.pick("\n", "\n", "\r\n");
        Charset encoding = anyEncoding();
        flow.add(
                "<csv-source name='%s' path='%1$s.csv' delimiter='%s' header='%s' encoding='%s'%s>%s</csv-source>",
                rows.name(),
                escaped(delimiter),
                header,
                encoding,
                order.keys().isEmpty() ? "" : " sorted-by='%s' collation='%s'".formatted(order.by(), order.collation()),
                rows.fields().stream()
                        .map(field -> "<column name='%s' type='%s'/>".formatted(field.name(), field.type()))
                        .collect(joining()));

        // Mostly tidy files matter most: a shortcut for tidy values must notice the one that is not.
        double untidy = dice.pick(List.of(0.0, 0.0, 1.0 / (count + 1), 0.02, 0.4));
        StringBuilder text = new StringBuilder(dice.oneIn(8) ? "\ufeff" : "");
        if (header) {
            text.append(line(inFile.stream().map(Field::name).toList(), extra, delimiter))
                    .append(rowEnd);
        }
        for (List<String> row : flow.oracle.read(rows, inFile)) {
            List<String> cells = IntStream.range(0, row.size())
                    .mapToObj(column -> spell(inFile.get(column), row.get(column), delimiter, untidy))
                    .toList();
            text.append(line(cells, extra, delimiter))
                    .append(dice.nextDouble() < untidy / 4 ? dice.pick("\n", "\r\n", "\r", "\n\n") : rowEnd);
        }
        return new File(
                rows.name() + ".csv",
                dice.oneIn(4) ? text.toString().replaceFirst("[\r\n]+\\z", "") : text.toString(),
                encoding);
    }

    /** Each has its number too, which tells equal rows apart and keeps any from being empty. */
    private Rows randomRows(List<Domain> domains, int count) {
        List<Field> fields =
                new ArrayList<>(domains.stream().map(Domain::anyField).toList());
        List<Double> nulls = Stream.generate(() -> dice.pick(List.of(0.0, 0.0, 0.0, 0.02, 0.2, 0.9)))
                .limit(fields.size())
                .toList();
        List<List<String>> values = IntStream.range(0, count)
                .mapToObj(row -> Stream.concat(
                                IntStream.range(0, domains.size())
                                        .mapToObj(column -> dice.nextDouble() < nulls.get(column)
                                                ? null
                                                : domains.get(column).anyValue()),
                                Stream.of(String.valueOf(row)))
                        .toList())
                .toList();
        Order order = dice.oneIn(3) ? flow.anyOrder(fields.subList(0, 2)) : Order.NONE;
        fields.add(new Field(flow.newName("n"), "int32", Kind.INTEGER, 6, 0, null));
        String loaded = flow.oracle.load(fields, values).table();
        return flow.give(flow.newName("source"), dice.shuffled(fields), order, "TABLE " + loaded, order.sql("seq"));
    }

    private String line(List<String> cells, int extra, String delimiter) {
        List<String> all = new ArrayList<>(cells);
        if (extra >= 0) {
            all.add(extra, dice.oneIn(30) ? "\"not, used\"" : "unused");
        }
        return String.join(delimiter, all);
    }

    private String spell(Field field, String value, String delimiter, double untidy) {
        if (value == null) {
            return "";
        }
        String spelt = field.domain() != null && dice.nextDouble() < untidy
                ? field.domain().respell(value)
                : value;
        boolean quoteIsData = dice.nextDouble() < untidy && spelt.matches("[a-zA-Z][a-zA-Z \"]*");
        return quoteIsData ? spelt : quoted(spelt, delimiter, "\"", dice.nextDouble() < untidy / 2);
    }

    /** Returns the file that it must write. */
    File addDestination(Rows rows) {
        String path = flow.newName("out") + ".csv";
        List<Field> fields =
                dice.oneIn(3) ? dice.some(rows.fields(), rows.fields().size()) : rows.fields();
        String delimiter = dice.oneIn(12) ? dice.pick(" ", "-", ".", ":") : anyDelimiter();
        String rowEnd = dice.pick("\n", "\n", "\n", "\r\n");
        String quote = dice.oneIn(10) ? "'" : "\"";
        List<Field> always = dice.oneIn(8) ? dice.some(fields, 3) : List.of();
        boolean header = !dice.oneIn(8);
        boolean escape = dice.oneIn(10);
        Charset encoding = anyEncoding();
        flow.add(
                "<csv-destination input='%s' path='%s' columns='%s' delimiter='%s' row-delimiter='%s' quote='%s' header='%s' encoding='%s' escape-formulas='%s'%s/>",
                rows,
                path,
                fields.equals(rows.fields()) ? "*" : Rows.names(fields),
                escaped(delimiter),
                escaped(rowEnd),
                escaped(quote),
                header,
                encoding,
                escape,
                always.isEmpty() ? "" : " always-quote='" + Rows.names(always) + "'");

        List<List<String>> lines = flow.oracle.read(rows, fields);
        if (header) {
            lines.add(0, fields.stream().map(Field::name).toList());
        }
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            for (int column = 0; column < fields.size(); column++) {
                String value = line.get(column);
                boolean forced = always.contains(fields.get(column));
                if (escape && value != null && fields.get(column).kind() == Kind.TEXT) {
                    value = value.replaceFirst("^[-=+@\t\r]", "'$0");
                }
                text.append(
                        value == null && !forced ? "" : quoted(value == null ? "" : value, delimiter, quote, forced));
                text.append(column + 1 < fields.size() ? delimiter : rowEnd);
            }
        }
        return new File(path, text.toString(), encoding);
    }

    private String anyDelimiter() {
        return dice.oneIn(3) ? dice.pick(";", "|", "\t", "~^") : ",";
    }

    private Charset anyEncoding() {
        return Charset.forName(dice.oneIn(15) ? "UTF-16LE" : "UTF-8");
    }

    private static String quoted(String value, String delimiter, String quote, boolean forced) {
        boolean needed = value.isEmpty()
                || value.contains(delimiter)
                || value.contains(quote)
                || value.contains("\n")
                || value.contains("\r");
        return needed || forced ? quote + value.replace(quote, quote + quote) + quote : value;
    }

    private static String escaped(String separator) {
        return separator
                .replace("\t", "\\t")
                .replace("\r", "\\r")
                .replace("\n", "\\n")
                .replace("'", "&apos;");
    }
}
