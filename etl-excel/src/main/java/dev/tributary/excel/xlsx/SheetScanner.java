package dev.tributary.excel.xlsx;

import dev.tributary.data.Vector;
import dev.tributary.data.text.Blanks;
import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.Cells.Kind;
import dev.tributary.excel.cells.SharedStrings;
import java.time.DateTimeException;

/** Reads the cells of one chunk of a sheet's XML. */
final class SheetScanner {
    private static final long ROW = XmlCursor.nameOf("row");
    private static final long INLINE = XmlCursor.nameOf("is");
    private static final long ABSENT = -1;
    private static final int USUAL_CELL_BYTES = 28;

    private final XmlCursor xml;
    private final byte[] bytes;
    private final Area area;
    private final SharedStrings strings;
    private final Cells cells;
    private final StoredValues stored;
    /** 0 until the row or one of its cells gives it. */
    private int row;

    private int column;
    private int style;

    /** The first letter of the cell's type, or S for {@code str}. */
    private int type;

    /** The span of the cell's name, such as B7, or 0. */
    private long reference;

    SheetScanner(XmlCursor xml, Area area, SharedStrings strings) {
        this.xml = xml;
        bytes = xml.bytes;
        this.area = area;
        this.strings = strings;
        cells = new Cells(area, bytes, xml.limit / USUAL_CELL_BYTES);
        stored = new StoredValues(bytes);
    }

    Cells scan() {
        xml.requireUtf8();
        while (readElement()) {
            // A call for each, so that it is compiled without waiting for this loop.
        }
        cells.endRow();
        return cells;
    }

    private boolean readElement() {
        long name = xml.nextTag();
        if (name == 'c' && !xml.isEndTag()) {
            readCellTag();
            if (!xml.isEmptyTag()) {
                readContent();
            }
        } else if (name == ROW && !xml.isEndTag()) {
            readRowTag();
        }
        return name != XmlCursor.END;
    }

    private void readRowTag() {
        cells.beginRow();
        row = 0;

        column = 0;
        for (long name = xml.nextAttribute(); name != XmlCursor.END; name = xml.nextAttribute()) {
            if (name == 'r') {
                numberRow(xml.valueStart());
            }
        }
    }

    private void numberRow(int digits) {
        row = stored.count(digits, xml.valueEnd());
        if (row <= 0) {
            throw xml.damaged("a row has the number " + Wording.quoted(xml.toString(xml.value())));
        }
        cells.numberRow(row);
    }

    private void readCellTag() {
        column++;
        style = 0;
        type = 'n';
        reference = 0;
        for (long name = xml.nextAttribute(); name != XmlCursor.END; name = xml.nextAttribute()) {
            if (name == 'r') {
                readReference();
            } else if (name == 't') {
                int first = bytes[xml.valueStart()];
                type = first == 's' && xml.valueEnd() - xml.valueStart() > 1 ? 'S' : first;
            } else if (name == 's') {
                style = Math.max(0, stored.count(xml.valueStart(), xml.valueEnd()));
            }
        }
        if (column < 1 || column > Area.MOST_COLUMNS) {
            throw xml.damaged(cell() + " is outside the sheet");
        }
    }

    private void readReference() {
        reference = xml.value();
        int at = xml.valueStart();
        int letters = 0;
        for (; bytes[at] >= 'A' && letters <= Area.MOST_COLUMNS; at++) {
            letters = letters * 26 + (bytes[at] & 0x1F);
        }
        column = letters;
        if (at < xml.valueEnd() && letters <= Area.MOST_COLUMNS) {
            checkRow(at);
        }
    }

    /** Programs differ on whether a cell or the row round it is right, and Excel refuses the file. */
    private void checkRow(int digits) {
        if (row == 0) {
            numberRow(digits);
        } else if (stored.count(digits, xml.valueEnd()) != row) {
            throw xml.damaged(cell() + " is stored in row " + row);
        }
    }

    private void readContent() {
        long value = ABSENT;
        boolean hasFormula = false;
        long name = xml.nextInnerTag();
        for (; !xml.isEndTag(); name = xml.nextInnerTag()) {
            if (name == 'v' && value == ABSENT) {
                value = xml.elementText();
            } else if (name == INLINE) {
                value = StringScanner.read(xml);
                type = 'i';
            } else {
                hasFormula |= name == 'f';
                xml.skipElement();
            }
        }
        if (name != 'c') {
            throw xml.malformed();
        }
        if (area.hasColumn(column) && add(value, hasFormula) && hasFormula) {
            cells.markResult(column);
        }
    }

    /** Returns whether the cell has a saved value. */
    private boolean add(long value, boolean hasFormula) {
        if (value != ABSENT && (type == 'i' || type == 'S')) {
            cells.add(column, Kind.TEXT, style, value, Vector.lengthOf(value) == 0);
            return true;
        }
        long bare = value == ABSENT ? 0 : Blanks.strip(bytes, value);
        if (Vector.lengthOf(bare) > 0) {
            if (!addStored(bare)) {
                throw xml.damaged(
                        type == 's'
                                ? "the text of " + cell() + " is missing"
                                : cell() + " holds " + Wording.quoted(xml.toString(bare))
                                        + ", which does not suit its type");
            }
        } else if (hasFormula) {
            add(Kind.UNSAVED, 0);
        }
        return Vector.lengthOf(bare) > 0;
    }

    private boolean addStored(long span) {
        int from = Vector.startOf(span);
        int to = from + Vector.lengthOf(span);
        return switch (type) {
            case 'n' -> {
                double number = stored.number(from, to);
                yield Double.isFinite(number)
                        ? add(Kind.NUMBER, Double.doubleToRawLongBits(number))
                        : add(Kind.ERROR, span);
            }
            case 's' -> strings.addCell(cells, column, stored.count(from, to));
            case 'b' ->
                "01tfTF".indexOf(bytes[from]) >= 0
                        && add(Kind.BOOLEAN, bytes[from] == '1' || (bytes[from] | ' ') == 't' ? 1 : 0);
            case 'e' -> add(Kind.ERROR, span);
            case 'd' -> addDate(xml.toString(span)) || add(Kind.ERROR, span);
            default -> false;
        };
    }

    private boolean addDate(String iso) {
        try {
            boolean hasDay = iso.indexOf('-') == "2024".length();
            return hasDay ? add(Kind.MOMENT, StoredValues.moment(iso)) : add(Kind.ELAPSED, StoredValues.elapsed(iso));
        } catch (DateTimeException | ArithmeticException malformed) {
            return false;
        }
    }

    private boolean add(Kind kind, long value) {
        cells.add(column, kind, style, value, false);
        return true;
    }

    private String cell() {
        return Vector.lengthOf(reference) == 0 ? "a cell" : "the cell " + Wording.quoted(xml.toString(reference));
    }
}
