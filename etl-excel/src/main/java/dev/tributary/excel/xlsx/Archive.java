package dev.tributary.excel.xlsx;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.Unreadable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.poi.openxml4j.util.ZipEntrySource;
import org.jspecify.annotations.Nullable;

/**
 * The zip file of a workbook, with limits on what it inflates to and a check of each part's checksum. POI's own limits
 * are static, so they could not be set without changing them for all of Maven.
 */
public final class Archive implements ZipEntrySource {
    private static final long LARGEST_PART = 16L << 30;
    private static final long ANY_RATIO_UP_TO = 256 << 20;
    private static final int GREATEST_RATIO = 300;
    public static final long LARGEST_HELD_PART = 32 << 20;

    private final ZipFile zip;
    private final String shown;
    private final Map<String, ZipArchiveEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private boolean closed;

    public Archive(SeekableByteChannel file, String shown) {
        this.shown = shown;
        try {
            zip = ZipFile.builder().setSeekableByteChannel(file).get();
        } catch (IOException noDirectory) {
            throw Unreadable.truncated(shown);
        }
        all().forEach(entry -> entries.put(entry.getName().replace('\\', '/'), entry));
    }

    /** In the order of the file. */
    public List<ZipArchiveEntry> all() {
        return Collections.list(zip.getEntriesInPhysicalOrder());
    }

    /** Without the document's properties: POI refuses a workbook for a badly spelt date there. */
    @Override
    public Enumeration<ZipArchiveEntry> getEntries() {
        return Collections.enumeration(all().stream()
                .filter(entry -> !entry.getName().startsWith("docProps") && !entry.isDirectory())
                .toList());
    }

    @Override
    public @Nullable ZipArchiveEntry getEntry(String path) {
        return entries.get(path.startsWith("/") ? path.substring(1) : path);
    }

    /** For a part that is held in memory. */
    @Override
    public InputStream getInputStream(ZipArchiveEntry entry) throws IOException {
        return open(entry, LARGEST_HELD_PART);
    }

    public byte[] read(String path) throws IOException {
        return getInputStream(requireNonNull(getEntry(path))).readAllBytes();
    }

    /** For a part that is read a block at a time. */
    public InputStream stream(String path) throws IOException {
        ZipArchiveEntry entry = requireNonNull(getEntry(path));
        return open(
                entry, Math.min(LARGEST_PART, Math.max(ANY_RATIO_UP_TO, GREATEST_RATIO * entry.getCompressedSize())));
    }

    /** The part as it is packed. */
    public InputStream raw(ZipArchiveEntry entry) throws IOException {
        return zip.getRawInputStream(entry);
    }

    private InputStream open(ZipArchiveEntry entry, long limit) throws IOException {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw Unreadable.encrypted(shown);
        }
        if (entry.getSize() > limit) {
            throw Unreadable.because(
                    shown,
                    "the part " + Wording.quoted(entry.getName()) + " inflates to "
                            + Wording.number(entry.getSize() >> 20) + " MB, past its limit of "
                            + Wording.number(limit >> 20)
                            + " MB. Check what wrote this workbook, or save the sheet as CSV.");
        }
        return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
            private long left = entry.getSize();

            @Override
            public int read(byte[] bytes, int from, int length) throws IOException {
                int count = super.read(bytes, from, length);
                left -= Math.max(0, count);
                if (left < 0 || (count < 0 && getChecksum().getValue() != entry.getCrc())) {
                    throw Unreadable.damaged(
                            shown, "the part " + Wording.quoted(entry.getName()) + " does not match its checksum");
                }
                return count;
            }
        };
    }

    @Override
    public void close() {
        closed = true;
        ZipFile.closeQuietly(zip);
    }

    @Override
    public boolean isClosed() {
        return closed;
    }
}
