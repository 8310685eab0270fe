package dev.tributary.excel.read;

import dev.tributary.data.RowFault;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.excel.cells.CellText;
import dev.tributary.excel.cells.Cells;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * Knows the header's rows when they come again, as they do where sheets were pasted together or laid out in pages.
 *
 * @param lines the text of each of those rows, by column
 */
record HeaderRepeats(List<Map<Integer, String>> lines) {

    private static final String REPEATS =
            "the row repeats the header, as in sheets that were joined (if it is data, set header=\"false\" and skip the first)";

    boolean isAt(Cells cells, int row, CellText text) {
        for (Map<Integer, String> line : lines) {
            if (isSame(line, cells, row, text)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isSame(Map<Integer, String> line, Cells cells, int row, CellText text) {
        int found = 0;
        for (int cell = cells.firstCell(row); cell < cells.firstCell(row + 1); cell++) {
            String heading = line.get(cells.column(cell));
            boolean isSame = heading == null
                    ? text.isBlank(cell)
                    : (found > 0 || mayBe(heading, cells, cell))
                            && heading.equalsIgnoreCase(text.toString(cell).strip());
            if (!isSame) {
                return false;
            }
            found += heading == null ? 0 : 1;
        }
        return found == line.size();
    }

    /** A number is slow to spell, and a heading seldom is one. */
    private static boolean mayBe(String heading, Cells cells, int cell) {
        return cells.isText(cell) || (!heading.isEmpty() && Character.isDigit(heading.charAt(0)));
    }

    /**
     * Of a batch's rows that repeat the header, returns those that cannot be data, since some column could not hold its
     * own name. The others become row errors, but for one word alone, which may well be a value.
     */
    static BitSet judge(BitSet repeats, Cells cells, int first, List<RowFault> faults) {
        BitSet headers = new BitSet();
        for (RowFault fault : faults) {
            if (fault.code() == ErrorCode.CONVERSION && repeats.get(fault.row())) {
                headers.set(fault.row());
            }
        }
        for (int row : repeats.stream().toArray()) {
            if (!headers.get(row) && cells.firstCell(first + row + 1) - cells.firstCell(first + row) > 1) {
                faults.add(RowFault.malformed(row, REPEATS));
            }
        }
        return headers;
    }
}
