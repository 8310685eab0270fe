package dev.tributary.component.text;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.DotDoubt;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Looks in the numbers of a file's first rows for signs of whether its 1.234 is over a thousand. */
final class DotSurvey {
    private static final String WHOLE = ".000";

    /** A field such as 12,50, in any column. */
    private static final Pattern DECIMAL_COMMA =
            Pattern.compile("(?m)(?:^|[\t|]|  )-?\\d[\\d.]*+,\\d\\d?(?:$|[\t|]|  )");

    private DotSurvey() {}

    /** {@code file} has been read up to its rows, and stays there. */
    static DotDoubt of(TextFile file, TextLayout layout, List<SourceColumn> columns) {
        DotDoubt usual = layout.dotDoubt();
        int[] numbers = IntStream.range(0, columns.size())
                .filter(column -> columns.get(column).type().isNumber())
                .toArray();
        if (usual == DotDoubt.NONE || numbers.length == 0) {
            return usual;
        }
        Block head = file.peek(layout.rowEnds());
        // Most files with commas need not be split twice.
        if (usual == DotDoubt.INTEGERS && !head.asLatin1().contains(WHOLE)) {
            return usual;
        }
        TextRows rows = TextRows.of(head, layout, 256);
        Batch text = rows.toBatch().select(layout.slotOfEachColumn());
        boolean hasCommas = usual == DotDoubt.FEWER_PLACES
                && DECIMAL_COMMA.matcher(head.asLatin1()).find();
        boolean hasPoint = false;
        boolean isUnexplained = false;
        for (int column : numbers) {
            Type type = columns.get(column).type();
            Vector cells = text.column(column);
            List<String> values = IntStream.range(0, cells.size())
                    .mapToObj(row -> cells.getString(row).strip())
                    .toList();
            List<String> dotted =
                    values.stream().filter(value -> value.contains(".")).toList();
            // A sheet may have counts with groups beside measurements that were pasted in, so integers speak for
            // themselves.
            if (type.isExactNumber() && type.scale() == 0) {
                if (dotted.stream().anyMatch(value -> value.endsWith(WHOLE) && DotDoubt.showsAPoint(value))) {
                    return DotDoubt.NONE;
                }
            } else if (!hasPoint) {
                hasPoint = dotted.stream().anyMatch(DotDoubt::showsAPoint);
                isUnexplained |= !hasPoint
                        && dotted.stream().anyMatch(DotDoubt::mayBeGrouped)
                        && (hasCommas || !areUsualFor(type, values));
            }
        }
        return hasPoint ? DotDoubt.INTEGERS : isUnexplained && usual == DotDoubt.FEWER_PLACES ? DotDoubt.ALL : usual;
    }

    /** Whether a program may have written them: with the places it needs throughout, or with no zero at the end. */
    private static boolean areUsualFor(Type type, List<String> values) {
        boolean areRound = values.stream().allMatch(value -> !value.contains(".") || value.endsWith("00"));
        return (type.isExactNumber() ? type.scale() == 3 || (type.scale() > 3 && !areRound) : !areRound)
                && (values.stream().noneMatch(value -> value.matches("[+-]?0*[1-9]\\d*"))
                        || values.stream().noneMatch(value -> value.contains(".") && value.endsWith("0")));
    }
}
