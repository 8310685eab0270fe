package dev.tributary.component.text;

import dev.tributary.component.source.TableOptions;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.OperatorContext;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What {@code skip-last} drops. A row with line ends in its quotes counts as one, and only reading forwards can tell
 * where it begins. So the end of a file is kept for its last block, whose start is known once those before it are read.
 */
final class Footer {
    /** The most that a footer with such a row may take. */
    private static final int ROOM = 64 << 10;

    private Footer() {}

    /** Where to end a block that is not the last, so that it has no part of the footer. */
    static int keptFrom(byte[] bytes, int end, int rows, RowEnds ends) {
        int byLines = startOf(bytes, end, rows, ends, new TreeMap<>());
        return Math.min(byLines, ends.rowStartBefore(bytes, Math.max(0, end - ROOM - 1), end));
    }

    /** The last block, which begins with a row, without its last {@code rows} and any blank ones after them. */
    static Block before(Block last, int rows, TextLayout layout) {
        int start = startOf(last.bytes(), last.length(), rows, layout.rowEnds(), tallRowsIn(last, layout));
        return new Block(last.bytes(), start, true);
    }

    /** The same for the reader of the rows, which says what is dropped. */
    static Block removeFrom(Block last, TableOptions table, TextLayout layout, String file, OperatorContext context) {
        NavigableMap<Integer, Integer> tall = tallRowsIn(last, layout);
        int start = startOf(last.bytes(), last.length(), table.skipLast(), layout.rowEnds(), tall);
        if (last.length() - start > ROOM && tall.ceilingKey(start) != null) {
            throw RunFailure.data(
                    Position.of(file),
                    "the rows that skip-last would drop have line ends within them, and are longer than the limit of 64 KB for that. Filter them out instead.");
        }
        table.checkFooter(layout.rowEnds().rowAt(last, start), Position.of(file));
        String text = last.text(start, last.length()).strip();
        context.log("skip-last dropped " + Wording.quoted(text) + " from " + file);
        return new Block(last.bytes(), start, true);
    }

    private static int startOf(byte[] bytes, int end, int rows, RowEnds ends, NavigableMap<Integer, Integer> tall) {
        int cut = end;
        for (int held = 0; held < rows && cut > 0; ) {
            int line = ends.rowStartBefore(bytes, cut - 1, end);
            Map.Entry<Integer, Integer> around = tall.lowerEntry(line);
            boolean isTall = around != null && line < around.getValue();
            held += held > 0 || isTall || !isBlank(bytes, line, ends.find(bytes, line, cut)) ? 1 : 0;
            cut = around != null && isTall ? around.getKey() : line;
        }
        return cut;
    }

    /** The start and the end of each row of several lines, as far as the block can be read. */
    private static NavigableMap<Integer, Integer> tallRowsIn(Block block, TextLayout layout) {
        NavigableMap<Integer, Integer> tall = new TreeMap<>();

        for (int from = 0; from < block.length(); ) {
            Block rest = block.rest(from, List.of());
            TextRows rows = TextRows.of(rest, layout, 256);
            for (int row = 0; row < rows.size(); row++) {
                int start = from + rows.startOf(row);
                int end = from + rows.endOf(row);
                if (layout.rowEnds().find(block, start) < end) {
                    tall.put(start, end);
                }
            }
            from = rows.stop == null ? from + rows.consumed : block.length();
        }
        return tall;
    }

    /** A spreadsheet saves a blank row as its separators. */
    private static boolean isBlank(byte[] bytes, int from, int to) {
        return IntStream.range(from, to).allMatch(at -> (bytes[at] & 0xFF) <= ' ' || ",;|\"".indexOf(bytes[at]) >= 0);
    }
}
