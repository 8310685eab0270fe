package dev.tributary.excel.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.RowFault;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.excel.cells.Cells;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/** Knows the header's rows when they come again, as they do where sheets were pasted together or laid out in pages. */
final class HeaderRepeats {
    private final Line[] lines;

    /** {@code text} is that of the row's first heading, which nearly always settles the matter. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Line(int column, byte[] text, Map<Integer, String> all) {}

    HeaderRepeats(List<NavigableMap<Integer, String>> rows) {
        lines = rows.stream()
                .map(row -> new Line(
                        row.firstKey(), row.firstEntry().getValue().strip().getBytes(UTF_8), row))
                .toArray(Line[]::new);
    }

    boolean isAt(Cells cells, int row, CellText text) {
        int end = cells.firstCell(row + 1);
        for (Line line : lines) {
            int cell = cells.firstCell(row);
            while (cell < end - 1 && cells.column(cell) < line.column) {
                cell++;
            }
            // A number is slow to spell, and a heading seldom is one.
            boolean beginsAlike = cells.isText(cell)
                    ? text.beginsLike(cell, line.text)
                    : line.text.length > 0 && isDigit(line.text[0]);
            if (beginsAlike && isSame(line, cells, row, text)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isDigit(byte letter) {
        return letter >= '0' && letter <= '9';
    }

    private static boolean isSame(Line line, Cells cells, int row, CellText text) {
        int before = text.buffer.length();
        int found = 0;
        boolean isSame = true;
        for (int cell = cells.firstCell(row); isSame && cell < cells.firstCell(row + 1); cell++) {
            String heading = line.all.get(cells.column(cell));
            isSame = heading == null
                    ? text.isBlank(cell)
                    : heading.strip().equalsIgnoreCase(text.toString(cell).strip());
            found += heading == null ? 0 : 1;
        }
        text.buffer.endAt(before);
        return isSame && found == line.all.size();
    }

    /**
     * Of a batch's rows that repeat the header, returns those that cannot be data, since some column could not hold its
     * own name. The others become row errors, but for one word alone, which may well be a value.
     */
    static BitSet judge(BitSet repeats, Cells cells, int first, List<RowFault> faults) {
        BitSet headers = new BitSet();
        if (repeats.isEmpty()) {
            return headers;
        }
        for (RowFault fault : faults) {
            if (fault.code() == ErrorCode.CONVERSION && repeats.get(fault.row())) {
                headers.set(fault.row());
            }
        }
        repeats.stream()
                .filter(row -> !headers.get(row) && cells.firstCell(first + row + 1) - cells.firstCell(first + row) > 1)
                .forEach(
                        row -> faults.add(
                                RowFault.malformed(
                                        row,
                                        "the row repeats the header, as in sheets that were joined (if it is data, set header=\"false\" and skip the first)")));
        return headers;
    }
}
