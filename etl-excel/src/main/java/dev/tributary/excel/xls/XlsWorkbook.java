package dev.tributary.excel.xls;

import static java.util.Objects.requireNonNull;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.DateSystem;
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
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.common.UnicodeString;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.jspecify.annotations.Nullable;

/** An .xls file. What describes the workbook comes first in it, and the sheets follow. */
public final class XlsWorkbook extends Workbook {
    private static final int SECTOR = 512;

    private final List<Integer> sheetOffsets = new ArrayList<>();
    private final XlsNames names = new XlsNames();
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
                        names.accept(id, fields);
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
            return names.resolve(sheets);
        } catch (RuntimeException failure) {
            throw Unreadable.damaged(shown, failure);
        }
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
