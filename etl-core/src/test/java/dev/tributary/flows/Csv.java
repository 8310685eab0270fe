package dev.tributary.flows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.flows.Domain.Kind;
import dev.tributary.testing.Dice;
import java.nio.charset.Charset;
import java.util.List;

/** Adds a flow's destinations, in random formats, and makes the text of their files. */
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

    /** Returns the file that it must write. */
    File addDestination(FlowRows rows) {
        String path = flow.newName("out") + ".csv";
        List<FlowField> fields =
                dice.oneIn(3) ? dice.some(rows.fields(), rows.fields().size()) : rows.fields();
        String delimiter = dice.oneIn(12) ? dice.pick(" ", "-", ".", ":") : anyDelimiter(dice);
        String rowEnd = dice.pick("\n", "\n", "\n", "\r\n");
        String quote = dice.oneIn(10) ? "'" : "\"";
        List<FlowField> always = dice.oneIn(8) ? dice.some(fields, 3) : List.of();
        boolean header = !dice.oneIn(8);
        boolean escape = dice.oneIn(10);
        List<List<String>> lines = flow.oracle.read(rows, fields);
        Charset encoding = anyEncoding(dice, lines);
        flow.add(
                "<csv-destination input='%s' path='%s' columns='%s' delimiter='%s' row-delimiter='%s' quote='%s' header='%s' encoding='%s' escape-formulas='%s'%s/>",
                rows,
                path,
                fields.equals(rows.fields()) ? "*" : FlowRows.names(fields),
                escaped(delimiter),
                escaped(rowEnd),
                escaped(quote),
                header,
                encoding,
                escape,
                always.isEmpty() ? "" : " always-quote='" + FlowRows.names(always) + "'");

        if (header) {
            lines.add(0, fields.stream().map(FlowField::name).toList());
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

    static String anyDelimiter(Dice dice) {
        return dice.oneIn(3) ? dice.pick(";", "|", "\t", "~^") : ",";
    }

    static Charset anyEncoding(Dice dice, List<List<String>> values) {
        Charset encoding =
                Charset.forName(dice.oneIn(6) ? dice.pick("UTF-16LE", "windows-1252", "windows-1252") : "UTF-8");
        return encoding.equals(UTF_8) || encoding.newEncoder().canEncode(values.toString()) ? encoding : UTF_8;
    }

    static String quoted(String value, String delimiter, String quote, boolean forced) {
        boolean needed = value.isEmpty()
                || value.contains(delimiter)
                || value.contains(quote)
                || value.contains("\n")
                || value.contains("\r");
        return needed || forced ? quote + value.replace(quote, quote + quote) + quote : value;
    }

    static String escaped(String separator) {
        return separator
                .replace("\t", "\\t")
                .replace("\r", "\\r")
                .replace("\n", "\\n")
                .replace("'", "&apos;");
    }
}
