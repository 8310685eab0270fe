package dev.tributary.tools.preview;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Rows in aligned columns under their names and types. No value can break a line or reach the terminal as a command. */
public final class TextTable {
    private static final String GAP = "  ";
    private static final int FIRST_COMBINING = 0x300;

    private final Schema schema;
    private final int longest;
    private final Secrets secrets;
    private final List<Line> lines = new ArrayList<>();

    private record Line(String before, List<String> cells, String after) {}

    /** A value is cut after {@code longest} characters. */
    public TextTable(Schema schema, int longest, Secrets secrets) {
        this.schema = schema;
        this.longest = longest;
        this.secrets = secrets;
        add("", new TextRow(new ArrayList<>(schema.names())), "");
        lines.add(new Line("", schema.types().stream().map(Type::toString).toList(), ""));
    }

    /** {@code before} and {@code after} stand in the margins. */
    public void add(String before, TextRow row, String after) {
        lines.add(new Line(before, row.values().stream().map(this::shown).toList(), after));
    }

    public List<String> lines() {
        int margin = lines.stream().mapToInt(line -> line.before.length()).max().orElse(0);
        int[] widths = new int[schema.size()];
        for (Line line : lines) {
            Arrays.setAll(widths, column -> Math.max(widths[column], widthOf(line.cells.get(column))));
        }
        List<Line> ruled = new ArrayList<>(lines);
        ruled.add(2, new Line("", Arrays.stream(widths).mapToObj("-"::repeat).toList(), ""));
        return ruled.stream().map(line -> layOut(line, margin, widths)).toList();
    }

    private String layOut(Line line, int margin, int[] widths) {
        StringBuilder text =
                new StringBuilder(StringUtils.rightPad(line.before, margin == 0 ? 0 : margin + GAP.length()));
        for (int column = 0; column < widths.length; column++) {
            String cell = line.cells.get(column);
            String padding = " ".repeat(widths[column] - widthOf(cell));
            text.append((schema.type(column).isNumber() ? padding + cell : cell + padding) + GAP);
        }
        return text.append(line.after).toString().stripTrailing();
    }

    /** In quotes only where the bare text would mislead. A secret is hidden first, since a cut would leave part of it. */
    private String shown(@Nullable String value) {
        if (value == null) {
            return "NULL";
        }
        String text = secrets.hide(value);
        if (text.codePointCount(0, text.length()) > longest) {
            text = text.substring(0, text.offsetByCodePoints(0, longest - 3)) + "...";
        }
        String quoted = Wording.quoted(text);
        boolean isPlain = quoted.equals('"' + text + '"') && !text.matches("(?s)|NULL|\".*\"|\\h.*|.*\\h");
        return isPlain ? text : quoted;
    }

    private static int widthOf(String text) {
        return text.codePoints().map(TextTable::cellsOf).sum();
    }

    private static int cellsOf(int point) {
        if (point < FIRST_COMBINING || Character.getType(point) == Character.NON_SPACING_MARK) {
            return point < FIRST_COMBINING ? 1 : 0;
        }
        int width = UCharacter.getIntPropertyValue(point, UProperty.EAST_ASIAN_WIDTH);
        return width == UCharacter.EastAsianWidth.WIDE || width == UCharacter.EastAsianWidth.FULLWIDTH ? 2 : 1;
    }
}
