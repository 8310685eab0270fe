package dev.tributary.cli.repack;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Leaves the classes that most runs load uncompressed in a jar, since inflating them takes a tenth of a small job. */
public final class Repacker {
    private Repacker() {}

    /** Takes the jar, and then the beginnings of the names to store. The other entries are copied as they are. */
    public static void main(String[] arguments) throws IOException {
        Path jar = Path.of(arguments[0]);
        List<String> prefixes = List.of(arguments).subList(1, arguments.length);
        Path repacked = jar.resolveSibling(jar.getFileName() + ".new");
        try (ZipFile source = ZipFile.builder().setPath(jar).get();
                ZipArchiveOutputStream target = new ZipArchiveOutputStream(repacked)) {
            for (ZipArchiveEntry entry : Collections.list(source.getEntriesInPhysicalOrder())) {
                ZipArchiveEntry copy = new ZipArchiveEntry(entry);
                boolean stored = prefixes.stream().anyMatch(entry.getName()::startsWith);
                if (stored) {
                    copy.setMethod(ZipArchiveEntry.STORED);
                    copy.setCompressedSize(entry.getSize());
                }
                try (InputStream bytes = stored ? source.getInputStream(entry) : source.getRawInputStream(entry)) {
                    target.addRawArchiveEntry(copy, bytes);
                }
            }
        }
        Files.move(repacked, jar, StandardCopyOption.REPLACE_EXISTING);
    }
}
