package dev.tributary.component.excel.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tributary.component.excel.xlsx.Archive;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.jspecify.annotations.Nullable;

/** The parts of a workbook that is being changed. Those that are not touched are copied as they are packed. */
final class Parts {
    static final String SHEET_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

    private final @Nullable Archive old;
    private final Map<String, XmlPart> edited = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, PackedSheet> sheets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> dropped = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    private final Map<String, LiveStrings> cleared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Parts(@Nullable Archive old) {
        this.old = old;
    }

    boolean has(String path) {
        return edited.containsKey(path) || sheets.containsKey(path) || had(path);
    }

    /** The part, which is begun as {@code blank} if there is none. */
    XmlPart edit(String path, String blank) throws IOException {
        XmlPart part = edited.get(path);
        if (part == null) {
            ZipArchiveEntry entry = old == null ? null : old.getEntry(path);
            part = new XmlPart(
                    old == null || entry == null
                            ? blank.getBytes(UTF_8)
                            : old.getInputStream(entry).readAllBytes());
            edited.put(path, part);
        }
        return part;
    }

    void put(String path, PackedSheet sheet) {
        sheets.put(path, sheet);
    }

    /** Whether a sheet that is replaced had its text in the table of strings. Those that we write have none there. */
    boolean orphansStrings() throws IOException {
        LiveStrings orphans = new LiveStrings();
        for (String sheet : sheets.keySet()) {
            if (had(sheet)) {
                orphans.addThoseOf(requireNonNull(old).stream(sheet));
            }
        }
        return !orphans.isEmpty();
    }

    /** Leaves in a table of strings only those that the old sheets at these paths use, unless they have been replaced. */
    void clearStrings(String table, List<String> users) throws IOException {
        if (had(table)) {
            LiveStrings live = new LiveStrings();
            for (String sheet : users) {
                if (had(sheet) && !sheets.containsKey(sheet)) {
                    live.addThoseOf(requireNonNull(old).stream(sheet));
                }
            }
            cleared.put(table, live);
        }
    }

    private boolean had(String path) {
        return old != null && old.getEntry(path) != null;
    }

    void drop(String path) {
        edited.remove(path);
        dropped.add(path);
    }

    void writeTo(OutputStream file) throws IOException {
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(new BufferedOutputStream(file, 1 << 16))) {
            for (Map.Entry<String, XmlPart> part : edited.entrySet()) {
                zip.putArchiveEntry(entry(part.getKey()));
                zip.write(part.getValue().toBytes());
                zip.closeArchiveEntry();
            }
            for (Map.Entry<String, PackedSheet> sheet : sheets.entrySet()) {
                ZipArchiveEntry entry = entry(sheet.getKey());
                zip.addRawArchiveEntry(entry, sheet.getValue().describeIn(entry));
            }
            for (ZipArchiveEntry entry : old == null ? List.<ZipArchiveEntry>of() : old.all()) {
                String path = entry.getName().replace('\\', '/');
                LiveStrings live = cleared.get(path);
                if (live != null) {
                    zip.putArchiveEntry(entry(path));
                    live.copyTable(requireNonNull(old).stream(path), zip);
                    zip.closeArchiveEntry();
                } else if (!edited.containsKey(path) && !sheets.containsKey(path) && !dropped.contains(path)) {
                    zip.addRawArchiveEntry(entry, requireNonNull(old).raw(entry));
                }
            }
        }
    }

    /** With one time for all, so that the same rows give the same file. A zip's times are on the local clock. */
    private static ZipArchiveEntry entry(String path) {
        ZipArchiveEntry entry = new ZipArchiveEntry(path);
        entry.setMethod(ZipEntry.DEFLATED);
        entry.setTime(LocalDateTime.of(2000, 1, 1, 0, 0)
                .atZone(ZoneId.systemDefault())
                .toInstant()
                .toEpochMilli());
        return entry;
    }
}
