package dev.tributary.tools.test.rows;

import dev.tributary.component.source.Origin;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Wording;
import dev.tributary.tools.preview.TextRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Rows as a test writes them: CSV with a header, whose values may be padded to line up. A fault is placed in the test. */
public record WrittenRows(String source, List<String> names, List<Line> lines) implements Origin {
    private static final Pattern FIELD =
            Pattern.compile("[ \\t]*+(?:\"((?:[^\"]++|\"\")*+)\"[ \\t]*+|(?!\")([^,\\n]*+))([,\\n])");

    record Line(Position position, String text, TextRow row) {}

    /** {@code element} is the place of the element whose text this is. */
    public static WrittenRows parse(String body, Position element) {
        String text = String.join("\n", TextBlock.linesOf(body)) + "\n";
        long line = element.line()
                + StringUtils.countMatches(body, '\n')
                - StringUtils.countMatches(body.stripLeading(), '\n');
        List<Line> lines = new ArrayList<>();
        List<@Nullable String> values = new ArrayList<>();
        Matcher field = FIELD.matcher(text);
        int start = 0;
        for (int at = 0; at < text.length(); at = field.end()) {
            if (!field.region(at, text.length()).lookingAt()) {
                throw new Mistake("a quote on line " + line
                        + " is not closed where its value ends. Write a quote within a value as \"\".");
            }
            values.add(valueOf(field));
            if (field.group(3).equals("\n")) {
                String written = text.substring(start, field.end() - 1);
                if (!written.isBlank()) {
                    lines.add(new Line(new Position(element.file(), line, 1), written, new TextRow(values)));
                }
                line += StringUtils.countMatches(written, '\n') + 1;
                values = new ArrayList<>();
                start = field.end();
            }
        }
        return lines.isEmpty() ? new WrittenRows(element.file(), List.of(), lines) : underHeader(element.file(), lines);
    }

    private static @Nullable String valueOf(Matcher field) {
        if (field.group(1) != null) {
            return field.group(1).replace("\"\"", "\"");
        }
        String bare = field.group(2).strip();
        return bare.isEmpty() || bare.equals("NULL") ? null : bare;
    }

    private static WrittenRows underHeader(String file, List<Line> lines) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> names = new ArrayList<>();
        for (String name : lines.get(0).row.values()) {
            if (name == null || !seen.add(name)) {
                throw new Mistake(
                        "its first line must name the columns, and a name is missing or repeated. Correct it.");
            }
            names.add(name);
        }
        Mistake.throwIfAny(lines.stream()
                .filter(line -> line.row.values().size() != names.size())
                .limit(3)
                .map(line -> "line " + line.position.line() + " has "
                        + Wording.count(line.row.values().size(), "value") + ", and the header has " + names.size()
                        + ". Put quotes round a value with a comma in it.")
                .toList());
        return new WrittenRows(file, names, lines.subList(1, lines.size()));
    }

    /** Where each named column is in the schema. With no header, every column is meant. */
    List<Integer> columnsIn(Schema schema) {
        return names.isEmpty()
                ? IntStream.range(0, schema.size()).boxed().toList()
                : Mistake.mapAll(names, schema::indexOf);
    }

    /** The text of each column. {@code filled} has the values of some, for when the header leaves them out. */
    public Batch textOf(Schema schema, Map<String, String> filled) {
        List<Integer> stated = columnsIn(schema);
        VectorBuilder[] columns = new VectorBuilder[schema.size()];
        for (int column = 0; column < columns.length; column++) {
            int at = stated.indexOf(column);
            columns[column] = new VectorBuilder(lines.size());
            for (Line line : lines) {
                String value = at < 0 ? filled.get(schema.column(column).name()) : line.row.get(at);
                if (value == null) {
                    columns[column].appendNull();
                } else {
                    columns[column].appendString(value);
                }
            }
        }
        return Batch.of(lines.size(), columns);
    }

    @Override
    public Position positionOf(int row, int column) {
        return lines.get(row).position;
    }

    @Override
    public String textOf(int row) {
        return lines.get(row).text;
    }

    /** The rows as their types would write them, so that 75 is 75.00. {@code stated} has the header's columns. */
    List<TextRow> as(Schema stated) {
        Batch text = textOf(stated, Map.of());
        Vector[] columns = new Vector[stated.size()];
        for (int column = 0; column < columns.length; column++) {
            // Text that is too long for its column is a difference to show, not a mistake.
            Type type = stated.type(column).isText() ? Type.STRING : stated.type(column);
            List<RowFault> faults = new ArrayList<>();
            columns[column] = new TextParser(type, TextStyle.PLAIN).parse(text.column(column), column, faults);
            if (!faults.isEmpty()) {
                throw new Mistake("column \"" + stated.column(column).name() + "\" on line "
                        + positionOf(faults.get(0).row(), column).line() + ": "
                        + faults.get(0).message() + ". Write numbers like 1234.5 and dates like 2024-01-31.");
            }
        }
        return TextRow.of(stated, new Batch(lines.size(), columns), lines.size());
    }
}
