package dev.tributary.excel.xls;

import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.Cells.Kind;
import dev.tributary.excel.cells.Unreadable;
import dev.tributary.excel.cells.Workbook;
import dev.tributary.runtime.Limits;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.MergeCellsRecord;
import org.apache.poi.hssf.record.MulRKRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.RKRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.hssf.record.UncalcedRecord;
import org.apache.poi.hssf.util.RKUtil;
import org.apache.poi.ss.usermodel.FormulaError;
import org.jspecify.annotations.Nullable;

/** Reads the cells of one sheet of an .xls file. Every record of a cell begins with its row, column and style. */
final class XlsSheet implements Workbook.Blocks {
    private static final int RICH_LABEL = 0x00D6;
    private static final int NOT_A_NUMBER = 0xFFFF;
    private static final int CELL_BYTES = 32;

    private final Records records;
    private final int sectionsBefore;
    private final Area area;
    private final Workbook.Remarks remarks;
    private final Workbook workbook;
    private final int blockBytes;
    private Cells cells;

    private @Nullable Cells full;
    private int count;
    private int row;
    private int column;
    private int style;
    private boolean awaitsText;

    XlsSheet(
            Workbook workbook,
            Records records,
            int sectionsBefore,
            Area area,
            Workbook.Remarks remarks,
            Limits limits) {
        this.records = records;
        this.sectionsBefore = sectionsBefore;
        this.area = area;
        this.remarks = remarks;
        this.workbook = workbook;
        blockBytes = limits.batchBytes();
        cells = new Cells(area, null, 0);
    }

    @Override
    public @Nullable Supplier<Cells> next() {
        try {
            while (full == null && records.endedSections() <= sectionsBefore) {
                boolean isThisSheet = records.endedSections() == sectionsBefore;
                int id = records.next();
                if (isThisSheet) {
                    read(id, records.fields());
                }
            }
        } catch (IOException | RuntimeException failure) {
            throw Unreadable.damaged(workbook.shown, failure);
        }
        Cells block = full;
        full = null;
        return block == null ? null : () -> block;
    }

    private void read(int id, RecordInputStream fields) {
        switch (id) {
            case NumberRecord.sid -> add(Kind.NUMBER, locate(fields).readLong());
            case RKRecord.sid -> addPacked(locate(fields).readInt());
            case MulRKRecord.sid -> {
                addPacked(locate(fields).readInt());
                while (fields.remaining() > Short.BYTES) {
                    column++;
                    style = fields.readUShort();
                    addPacked(fields.readInt());
                }
            }
            case LabelSSTRecord.sid -> {
                int index = locate(fields).readInt();
                if (!workbook.strings.addCell(cells, column, index)) {
                    throw Unreadable.damaged(
                            workbook.shown, "the text of the cell " + Area.nameOf(row, column) + " is missing");
                }
            }
            case LabelRecord.sid, RICH_LABEL ->
                addText(records.text(locate(fields).readUShort()));
            case BoolErrRecord.sid -> {
                int value = locate(fields).readUByte();
                addFlag(fields.readUByte() != 0, value);
            }
            case FormulaRecord.sid -> addResult(locate(fields).readLong());
            case StringRecord.sid -> {
                if (awaitsText) {
                    awaitsText = false;
                    addText(records.text(fields.readUShort()));
                    cells.markResult(column);
                }
            }
            case MergeCellsRecord.sid -> {
                for (int left = fields.readUShort(); left > 0; left--) {
                    int top = fields.readUShort() + 1;
                    int bottom = fields.readUShort() + 1;
                    remarks.merged(new Area(top, fields.readUShort() + 1, bottom, fields.readUShort() + 1));
                }
            }
            case UncalcedRecord.sid -> remarks.stale();
            case EOFRecord.sid -> endBlock();
            default -> {}
        }
    }

    private RecordInputStream locate(RecordInputStream fields) {
        giveUpOnText();
        int number = fields.readUShort() + 1;
        if (number != row) {
            if (count * CELL_BYTES + cells.gathered().length() >= blockBytes) {
                endBlock();
            }
            cells.beginRow();
            cells.numberRow(number);
            row = number;
        }
        column = fields.readUShort() + 1;
        style = fields.readUShort();
        count++;
        return fields;
    }

    /** A result that is not a number has its kind in the first byte. Text follows in a record of its own. */
    private void addResult(long bits) {
        int kind = (int) bits & 0xFF;
        if (bits >>> 48 != NOT_A_NUMBER) {
            add(Kind.NUMBER, bits);
        } else if (kind == 0) {
            awaitsText = true;
        } else if (kind <= 2) {
            addFlag(kind == 2, (int) (bits >>> 16) & 0xFF);
        } else {
            addText("");
        }
        cells.markResult(column);
    }

    private void addFlag(boolean isError, int value) {
        if (isError) {
            String name =
                    FormulaError.isValidCode(value) ? FormulaError.forInt(value).getString() : "#" + value;
            add(Kind.ERROR, cells.gathered().append(name));
        } else {
            add(Kind.BOOLEAN, value == 0 ? 0 : 1);
        }
    }

    private void addPacked(int number) {
        add(Kind.NUMBER, Double.doubleToRawLongBits(RKUtil.decodeNumber(number)));
    }

    private void addText(String value) {
        cells.add(column, Kind.TEXT, style, cells.gathered().append(value), value.isEmpty());
    }

    private void add(Kind kind, long value) {
        boolean isNoNumber = kind == Kind.NUMBER && !Double.isFinite(Double.longBitsToDouble(value));
        cells.add(
                column,
                isNoNumber ? Kind.ERROR : kind,
                style,
                isNoNumber ? cells.gathered().append("#NUM!") : value,
                false);
    }

    private void giveUpOnText() {
        if (awaitsText) {
            awaitsText = false;
            add(Kind.UNSAVED, 0);
        }
    }

    private void endBlock() {
        giveUpOnText();
        cells.endRow();

        full = cells;
        cells = new Cells(area, null, count);
        count = 0;
    }
}
