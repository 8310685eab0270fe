package dev.tributary.excel.parts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tributary.excel.xlsx.Archive;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.poi.openxml4j.opc.internal.ContentTypeManager;
import org.apache.poi.xssf.usermodel.XSSFRelation;
import org.jspecify.annotations.Nullable;

/** The parts of a workbook that is being changed. Those that are not touched are copied as they are packed. */
public final class WorkbookParts {
    public static final String SHEET_NAMESPACE = XSSFRelation.NS_SPREADSHEETML;
    private static final String BLANK_TYPES = """
            <Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">\
            <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
            <Default Extension="xml" ContentType="application/xml"/></Types>""";

    private final @Nullable Archive old;
    private final Map<String, XmlPart> edited = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, PackedSheet> sheets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> dropped = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    private final Map<String, IOBiConsumer<InputStream, OutputStream>> rewritten =
            new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final XmlPart types;

    public WorkbookParts(@Nullable Archive old) throws IOException {
        this.old = old;
        types = edit(ContentTypeManager.CONTENT_TYPES_PART_NAME, BLANK_TYPES);
    }

    public boolean has(String path) {
        return edited.containsKey(path) || sheets.containsKey(path) || had(path);
    }

    /** The part, or {@code blank} if there is none. Changes to it are lost unless it is {@linkplain #keep kept}. */
    public XmlPart read(String path, String blank) throws IOException {
        if (edited.containsKey(path)) {
            return edited.get(path);
        }
        return new XmlPart(old != null && old.getEntry(path) != null ? old.read(path) : blank.getBytes(UTF_8));
    }

    public void keep(String path, XmlPart part) {
        edited.put(path, part);
    }

    public XmlPart edit(String path, String blank) throws IOException {
        XmlPart part = read(path, blank);
        keep(path, part);
        return part;
    }

    void declare(String path, String contentType) {
        types.root.appendChild(types.create("Override", "PartName", "/" + path, "ContentType", contentType));
    }

    /** The parts whose content types have one of these endings. */
    public List<String> ofTypes(String... endings) {
        return types.all("Override").stream()
                .filter(type -> Stream.of(endings).anyMatch(type.getAttribute("ContentType")::endsWith))
                .map(type -> type.getAttribute("PartName").replaceFirst("^/", ""))
                .toList();
    }

    public void put(String path, PackedSheet sheet) {
        sheets.put(path, sheet);
    }

    /** {@code copier} is given the old part, and where to write the new. */
    public void rewrite(String path, IOBiConsumer<InputStream, OutputStream> copier) {
        rewritten.put(path, copier);
    }

    /** Of a part that the workbook {@link #had}. */
    public InputStream stream(String path) throws IOException {
        return requireNonNull(old).stream(path);
    }

    /** Whether a part that the workbook had is a sheet as we wrote it, with nothing after its rows. */
    public boolean isPlainSheet(String path) throws IOException {
        ZipArchiveEntry entry = requireNonNull(requireNonNull(old).getEntry(path));
        return entry.getTime() == entry(path).getTime()
                && PackedSheet.endsPlainly(old.raw(entry), entry.getCompressedSize());
    }

    public boolean had(String path) {
        return old != null && old.getEntry(path) != null;
    }

    void drop(String path) {
        edited.remove(path);
        dropped.add(path);
        XmlPart.children(types.root).stream()
                .filter(type -> type.getAttribute("PartName").equalsIgnoreCase("/" + path))
                .forEach(XmlPart::remove);
    }

    public void writeTo(OutputStream file) throws IOException {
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
                IOBiConsumer<InputStream, OutputStream> copier = rewritten.get(path);
                if (copier != null) {
                    zip.putArchiveEntry(entry(path));
                    copier.accept(stream(path), zip);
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
