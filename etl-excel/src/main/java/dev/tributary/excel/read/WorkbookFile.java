package dev.tributary.excel.read;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.excel.cells.Unreadable;
import dev.tributary.excel.cells.Workbook;
import dev.tributary.excel.xls.XlsWorkbook;
import dev.tributary.excel.xlsx.Archive;
import dev.tributary.excel.xlsx.XlsxWorkbook;
import dev.tributary.plan.Glob;
import dev.tributary.runtime.Resources;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Locale;
import org.apache.commons.io.IOUtils;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.poifs.filesystem.FileMagic;

/** A workbook, opened as what its first bytes say that it is, whatever it is called. */
record WorkbookFile(FileChannel channel, Workbook workbook) implements AutoCloseable {
    private static final int HEAD = 512;

    static WorkbookFile open(Glob.Match file, Resources resources) {
        FileChannel channel = null;
        try {
            channel = FileChannel.open(file.file());
            ByteBuffer head = ByteBuffer.allocate(HEAD);
            channel.read(head, 0);
            return new WorkbookFile(
                    channel, read(channel, Arrays.copyOf(head.array(), head.position()), file.shown(), resources));
        } catch (IOException failure) {
            IOUtils.closeQuietly(channel);
            throw RunFailure.cannot("read " + file.shown(), failure);
        } catch (RunFailure failure) {
            IOUtils.closeQuietly(channel);
            throw failure;
        }
    }

    /** POI meets a damaged file with exceptions of every kind. */
    private static Workbook read(FileChannel channel, byte[] head, String shown, Resources resources) {
        FileMagic magic = FileMagic.valueOf(head);

        try {
            return switch (magic) {
                case OOXML -> new XlsxWorkbook(new Archive(channel, shown), shown, resources);
                case OLE2 -> new XlsWorkbook(channel, shown, resources);
                case BIFF2, BIFF3, BIFF4 ->
                    throw Unreadable.because(shown, "this is a file of Excel 4 or earlier. Save it as .xlsx.");
                default -> throw Unreadable.because(shown, whatElse(magic, head));
            };
        } catch (IOException | InvalidFormatException | GeneralSecurityException | RuntimeException failure) {
            throw Unreadable.damaged(shown, failure);
        }
    }

    private static String whatElse(FileMagic magic, byte[] head) {
        if (head.length == 0) {
            return "this file is empty, not a workbook. Check what wrote it.";
        }
        String start =
                new String(head, StandardCharsets.ISO_8859_1).replace("\0", "").toLowerCase(Locale.ROOT);
        if (start.contains("<html")
                || start.contains("<table")
                || start.contains("<!doctype html")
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

    @Override
    public void close() {
        workbook.close();
        IOUtils.closeQuietly(channel);
    }
}
