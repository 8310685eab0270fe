package dev.tributary.excel.xls;

import static java.util.Objects.requireNonNull;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.DateSystem;
import dev.tributary.excel.cells.Range;
import dev.tributary.excel.cells.Unreadable;
import dev.tributary.excel.cells.Workbook;
import dev.tributary.runtime.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.ContinueRecord;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.ExternSheetRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.NameRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.SupBookRecord;
import org.apache.poi.hssf.record.common.UnicodeString;
import org.apache.poi.poifs.common.POIFSConstants;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.formula.ptg.Area3DPtg;
import org.apache.poi.ss.formula.ptg.Ptg;
import org.apache.poi.ss.formula.ptg.Ref3DPtg;
import org.jspecify.annotations.Nullable;

/** An .xls file. What describes the workbook comes first in it, and the sheets follow. */
public final class XlsWorkbook extends Workbook {
    private static final int SECTOR = POIFSConstants.SMALLER_BIG_BLOCK_SIZE;

    /** The size of the record for this workbook itself, or for its add-ins. Those of other workbooks hold a path. */
    private static final int OWN_BOOK_BYTES = 4;

    private final List<Integer> sheetOffsets = new ArrayList<>();
    private final List<NameRecord> names = new ArrayList<>();

    /** A name points through this table to a sheet of this workbook or of another. */
    private final List<ExternSheetRecord> references = new ArrayList<>();

    private final List<Boolean> isOwnBook = new ArrayList<>();
    private @Nullable DirectoryNode root;

    public XlsWorkbook(FileChannel file, String shown, Resources resources) {
        super(file, shown, resources);
    }

    @Override
    public void describe() throws IOException {
        checkSectors();
        List<Integer> formatIds = new ArrayList<>();
        Map<Integer, String> formatCodes = new HashMap<>();
        Records records = new Records(stream(), shown);
        for (int id = records.next(); id != EOFRecord.sid; id = records.next()) {
            RecordInputStream fields = records.fields();
            switch (id) {
                case BoundSheetRecord.sid -> {
                    sheetOffsets.add(fields.readInt());
                    boolean isVisible = (fields.readUByte() & 3) == 0;
                    boolean hasCells = fields.readUByte() == 0;
                    sheets.add(new Sheet(sheets.size(), records.text(fields.readUByte()), isVisible, hasCells));
                }
                case DateWindow1904Record.sid ->
                    dates = fields.readShort() == 1 ? DateSystem.FROM_1904 : DateSystem.FROM_1900;
                case FormatRecord.sid ->
                    formatCodes.put(
                            fields.readUShort(),
                            records.text(records.isOld() ? fields.readUByte() : fields.readUShort()));
                // The style's font comes before its format.
                case ExtendedFormatRecord.sid -> formatIds.add(fields.readInt() >>> Short.SIZE);
                case SSTRecord.sid -> readStrings(fields);
                default -> {
                    if (!records.isOld()) {
                        readNames(id, fields);
                    }
                }
            }
        }
        strings.addRest();
        formats.define(formatIds, formatCodes);
    }

    /** Goes through the sectors once first. POI meets one that is past the file's end with an index out of bounds. */
    private void checkSectors() throws IOException {
        try {
            root = new POIFSFileSystem(file, true, false).getRoot();
            stream().transferTo(OutputStream.nullOutputStream());

        } catch (IOException | RuntimeException failure) {
            if (ExceptionUtils.indexOfType(failure, IndexOutOfBoundsException.class) >= 0
                    || (file.size() % SECTOR != 0 && !(failure instanceof RunFailure))) {
                throw Unreadable.truncated(shown);
            }
            throw failure;
        }
    }

    private InputStream stream() throws IOException {
        requireNonNull(root);
        for (String name : List.of("Workbook", "Book")) {
            if (root.hasEntryCaseInsensitive(name)) {
                return root.createDocumentInputStream(root.getEntryCaseInsensitive(name));
            }
        }
        throw root.hasEntryCaseInsensitive("EncryptedPackage") || root.hasEntryCaseInsensitive("\tDRMContent")
                ? Unreadable.encrypted(shown)
                : Unreadable.otherDocument(shown);
    }

    private void readNames(int id, RecordInputStream fields) {
        switch (id) {
            case NameRecord.sid -> names.add(new NameRecord(fields));
            case SupBookRecord.sid -> isOwnBook.add(fields.remaining() == OWN_BOOK_BYTES);
            case ExternSheetRecord.sid -> references.add(new ExternSheetRecord(fields));
            default -> {}
        }
    }

    /** One at a time, since POI's record would hold them all as objects. Some programs write too high a count. */
    private void readStrings(RecordInputStream fields) {
        Utf8Buffer text = new Utf8Buffer(256);
        fields.readInt();
        for (int left = fields.readInt();
                left > 0
                        && (fields.remaining() > 0
                                || (fields.hasNextRecord() && fields.getNextSid() == ContinueRecord.sid));
                left--) {
            long span = text.append(new UnicodeString(fields).getString());
            strings.add(text.bytes(), span);
            text.endAt(0);
        }
    }

    @Override
    public List<Name> names() {
        try {
            ExternSheetRecord table = ExternSheetRecord.combine(references.toArray(ExternSheetRecord[]::new));
            return names.stream().map(name -> resolve(name, table)).toList();
        } catch (RuntimeException failure) {
            throw Unreadable.damaged(shown, failure);
        }
    }

    private Name resolve(NameRecord name, ExternSheetRecord table) {
        Ptg[] formula = name.getNameDefinition();
        Range target = null;
        if (formula.length == 1 && formula[0] instanceof Area3DPtg area) {
            target = locate(table, area.getExternSheetIndex(), area.format2DRefAsString());
        } else if (formula.length == 1 && formula[0] instanceof Ref3DPtg cell) {
            target = locate(table, cell.getExternSheetIndex(), cell.format2DRefAsString());
        }
        return new Name(
                name.getNameText(), name.getSheetNumber() == 0 ? null : sheets.get(name.getSheetNumber() - 1), target);
    }

    private @Nullable Range locate(ExternSheetRecord table, int reference, String cells) {
        int sheet = table.getFirstSheetIndexFromRefIndex(reference);
        boolean isOneSheetHere = isOwnBook.get(table.getExtbookIndexFromRefIndex(reference))
                && sheet >= 0
                && sheet == table.getLastSheetIndexFromRefIndex(reference);
        return isOneSheetHere ? new Range(sheets.get(sheet).name(), cells, Area.read(cells)) : null;
    }

    @Override
    public Blocks read(Sheet sheet, Area area, Remarks remarks) {
        int offset = sheetOffsets.get(sheet.index());
        int sectionsBefore =
                1 + (int) sheetOffsets.stream().filter(other -> other < offset).count();
        try {
            return new XlsSheet(this, new Records(stream(), shown), sectionsBefore, area, remarks, resources.limits());
        } catch (IOException failure) {
            throw Unreadable.damaged(shown, failure);
        }
    }
}
