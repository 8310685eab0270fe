package dev.tributary.tools.test.rows;

import dev.tributary.data.Schema;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import dev.tributary.tools.preview.TextRow;
import dev.tributary.tools.preview.TextTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Says how the rows that were found differ from those that were expected. */
public record Difference(Schema schema, List<TextRow> expected, List<TextRow> found) {
    public static final int MOST_SHOWN = 20;
    private static final int LONGEST_VALUE = 200;

    /** Nothing if they do not. */
    public List<String> describe(RowOrder order, Secrets secrets) {
        List<Integer> missing = unmatched(expected, found);
        List<Integer> extra = unmatched(found, expected);
        TextTable table = new TextTable(schema, LONGEST_VALUE, secrets);
        List<String> lines = new ArrayList<>();
        if (missing.isEmpty() && extra.isEmpty()) {
            if (order == RowOrder.ANY || expected.equals(found)) {
                return List.of();
            }
            int first = Arrays.mismatch(expected.toArray(), found.toArray());
            lines.add("the rows are the same, but in another order from row " + (first + 1) + " on");
            table.add("- " + (first + 1), expected.get(first), "");
            table.add("+ " + (first + 1), found.get(first), "");
            lines.addAll(table.lines());
            return lines;
        }
        lines.add("expected " + Wording.count(expected.size(), "row") + " and found " + Wording.number(found.size())
                + ": " + Wording.number(missing.size()) + " missing (-), " + Wording.number(extra.size())
                + " unexpected (+)");
        int hidden = fill(table, missing, extra);
        lines.addAll(table.lines());
        if (hidden > 0) {
            lines.add("and " + Wording.number(hidden) + " more");
        }
        return lines;
    }

    /** Puts each missing row above the unexpected one that it most resembles. Returns how many rows are left out. */
    private int fill(TextTable table, List<Integer> missing, List<Integer> extra) {
        List<Integer> left = new ArrayList<>(extra);
        for (int row : missing.subList(0, Math.min(missing.size(), MOST_SHOWN))) {
            TextRow wanted = expected.get(row);
            table.add("- " + (row + 1), wanted, "");
            Comparator<Integer> likeness = Comparator.comparing(
                    other -> differing(wanted, found.get(other)).size());
            Integer like = left.stream().min(likeness).orElse(null);
            List<String> columns = like == null ? List.of() : differing(wanted, found.get(like));
            if (like != null && columns.size() * 2 <= schema.size()) {
                table.add("+ " + (like + 1), found.get(like), "differs in " + Wording.list(columns));
                left.remove(like);
            }
        }
        left.stream().limit(MOST_SHOWN).forEach(row -> table.add("+ " + (row + 1), found.get(row), ""));
        return Math.max(0, missing.size() - MOST_SHOWN) + Math.max(0, left.size() - MOST_SHOWN);
    }

    private List<String> differing(TextRow one, TextRow other) {
        return IntStream.range(0, schema.size())
                .filter(column -> !Objects.equals(one.get(column), other.get(column)))
                .mapToObj(column -> schema.column(column).name())
                .toList();
    }

    /** The indexes of the rows that the others do not have, or have fewer times. */
    private static List<Integer> unmatched(List<TextRow> rows, List<TextRow> others) {
        Map<TextRow, Integer> left = new HashMap<>();
        others.forEach(row -> left.merge(row, 1, Integer::sum));
        List<Integer> unmatched = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            if (left.merge(rows.get(row), -1, Integer::sum) < 0) {
                unmatched.add(row);
            }
        }
        return unmatched;
    }
}
