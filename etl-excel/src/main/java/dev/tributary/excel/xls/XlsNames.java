package dev.tributary.excel.xls;

import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.Range;
import dev.tributary.excel.cells.Workbook;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.hssf.record.ExternSheetRecord;
import org.apache.poi.hssf.record.NameRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.SupBookRecord;
import org.apache.poi.ss.formula.ptg.Area3DPtg;
import org.apache.poi.ss.formula.ptg.Ptg;
import org.apache.poi.ss.formula.ptg.Ref3DPtg;
import org.jspecify.annotations.Nullable;

/** The defined names of an .xls file. Each points through a table of references to a sheet of this or another workbook. */
final class XlsNames {
    /** The size of the record for this workbook itself, or for its add-ins. Those of other workbooks hold a path. */
    private static final int OWN_BOOK_BYTES = 4;

    private final List<NameRecord> names = new ArrayList<>();
    private final List<Boolean> isOwnBook = new ArrayList<>();
    private final List<ExternSheetRecord> references = new ArrayList<>();

    void accept(int id, RecordInputStream fields) {
        switch (id) {
            case NameRecord.sid -> names.add(new NameRecord(fields));
            case SupBookRecord.sid -> isOwnBook.add(fields.remaining() == OWN_BOOK_BYTES);
            case ExternSheetRecord.sid -> references.add(new ExternSheetRecord(fields));
            default -> {}
        }
    }

    List<Workbook.Name> resolve(List<Workbook.Sheet> sheets) {
        ExternSheetRecord table = ExternSheetRecord.combine(references.toArray(ExternSheetRecord[]::new));
        List<Workbook.Name> resolved = new ArrayList<>();
        for (NameRecord name : names) {
            Ptg[] formula = name.getNameDefinition();
            Range target = null;
            if (formula.length == 1 && formula[0] instanceof Area3DPtg area) {
                target = locate(table, area.getExternSheetIndex(), area.format2DRefAsString(), sheets);
            } else if (formula.length == 1 && formula[0] instanceof Ref3DPtg cell) {
                target = locate(table, cell.getExternSheetIndex(), cell.format2DRefAsString(), sheets);
            }
            resolved.add(new Workbook.Name(
                    name.getNameText(),
                    name.getSheetNumber() == 0 ? null : sheets.get(name.getSheetNumber() - 1),
                    target));
        }
        return resolved;
    }

    private @Nullable Range locate(ExternSheetRecord table, int reference, String cells, List<Workbook.Sheet> sheets) {
        int sheet = table.getFirstSheetIndexFromRefIndex(reference);
        boolean isOneSheetHere = isOwnBook.get(table.getExtbookIndexFromRefIndex(reference))
                && sheet >= 0
                && sheet == table.getLastSheetIndexFromRefIndex(reference);
        return isOneSheetHere ? new Range(sheets.get(sheet).name(), cells, Area.read(cells)) : null;
    }
}
