package dev.tributary.excel.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tributary.excel.cells.Unreadable;
import dev.tributary.excel.cells.Workbook;
import dev.tributary.excel.xls.XlsWorkbook;
import dev.tributary.excel.xlsx.XlsxWorkbook;
import dev.tributary.plan.Environment;
import dev.tributary.runtime.Resources;
import dev.tributary.storage.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.poifs.filesystem.FileMagic;

/** Opens a workbook as what its first bytes say that it is, whatever it is called. */
final class WorkbookFile {
    private static final int HEAD = 512;

    private WorkbookFile() {}

    /** For a look at it outside a data flow. */
    static Workbook peek(StoredFile file, Environment environment) {
        return open(file, new Resources(environment.session().limits()));
    }

    static Workbook open(StoredFile file, Resources resources) {
        String shown = file.shown();
        FileChannel channel = file.openRandomAccess();
        Workbook workbook = null;
        try {
            byte[] head = headOf(channel, file);
            FileMagic magic = FileMagic.valueOf(head);
            workbook = switch (magic) {
                case OOXML -> new XlsxWorkbook(channel, shown, resources);
                case OLE2 -> new XlsWorkbook(channel, shown, resources);
                case BIFF2, BIFF3, BIFF4 ->
                    throw Unreadable.because(shown, "this is a file of Excel 4 or earlier. Save it as .xlsx.");
                default -> throw Unreadable.because(shown, whatElse(magic, head));
            };
            workbook.describe();
            return workbook;
        } catch (IOException | InvalidFormatException | RuntimeException failure) {
            // POI meets a damaged file with exceptions of every kind.
            IOUtils.closeQuietly(workbook, channel);
            throw Unreadable.damaged(shown, failure);
        }
    }

    private static byte[] headOf(FileChannel channel, StoredFile file) {
        ByteBuffer head = ByteBuffer.allocate(HEAD);
        try {
            channel.read(head, 0);
        } catch (IOException failure) {
            throw file.cannotRead(failure);
        }
        return Arrays.copyOf(head.array(), head.position());
    }

    private static String whatElse(FileMagic magic, byte[] head) {
        if (head.length == 0) {
            return "this file is empty, not a workbook. Check what wrote it.";
        }
        String start = new String(head, ISO_8859_1).replace("\0", "").toLowerCase(Locale.ROOT);
        if (Stream.of("<html", "<table", "<!doctype html").anyMatch(start::contains)
                || start.startsWith("mime-version")) {
            return "this is a web page (HTML), not a workbook, whatever its name. Open it in Excel and save it as .xlsx.";
        }
        if (start.contains("<?xml")) {
            return "this is XML, not a workbook, whatever its name. Save it as .xlsx in Excel, or read it with <xml-source>.";
        }
        if (magic != FileMagic.UNKNOWN) {
            return "this is a " + magic + " file, not a workbook, whatever its name. Check the path.";
        }
        return !start.isEmpty() && start.chars().allMatch(letter -> letter >= ' ' || Character.isWhitespace(letter))
                ? "this is text such as CSV, not a workbook, whatever its name. Read it with <csv-source>."
                : "this is not a workbook, whatever its name. Check the path.";
    }
}
