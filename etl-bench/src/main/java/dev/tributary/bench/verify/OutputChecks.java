package dev.tributary.bench.verify;

import dev.tributary.bench.BenchmarkException;
import dev.tributary.bench.Folders;
import dev.tributary.bench.data.DataFiles;
import dev.tributary.bench.peer.SheetToCsv;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The comparisons that a {@link RowCheck} alone cannot make. */
public final class OutputChecks {
    private OutputChecks() {}

    public static void sameBytes(Path actual, Path expected) throws IOException {
        for (Path name : requireSameNames(actual, expected, "")) {
            long offset = Files.mismatch(actual.resolve(name), expected.resolve(name));
            if (offset >= 0) {
                throw new BenchmarkException(
                        "%s differs between %s and %s at byte %d.", name, actual, expected, offset);
            }
        }
    }

    public static void sameCells(Path ours, Path peers) throws IOException {
        for (Path folder : List.of(ours, peers)) {
            SheetToCsv.convert(folder.resolve("orders.xlsx"), folder.resolve("cells.csv"));
        }
        RowCheck.SAME_ROWS.verify(ours, peers);
    }

    /** The peer may have written UTF-8 instead. */
    public static void sameRowsIn1252(Path ours, Path peers) throws IOException {
        for (Path folder : Files.exists(peers.resolve("orders.1252")) ? List.of(ours, peers) : List.of(ours)) {
            try (Reader in = Files.newBufferedReader(folder.resolve("orders.1252"), DataFiles.WINDOWS_1252);
                    Writer out = Files.newBufferedWriter(folder.resolve("orders.csv"))) {
                in.transferTo(out);
            }
        }
        RowCheck.SAME_ROWS.verify(ours, peers);
    }

    /** The same orders in the same sequence, and a folder of ours that is named for their number. */
    public static void sameRowsCounted(Path ours, Path peers) throws IOException {
        new RowCheck(List.of(RowCheck.EVERY_COLUMN), List.of()).verify(ours, peers);
        long rows = OutputDigest.of(peers.resolve("orders.csv"), List.of(), List.of())
                .rows();
        if (!Files.isDirectory(ours.resolve("counted-" + rows))) {
            throw new BenchmarkException("%s does not show a count of %d.", ours, rows);
        }
    }

    /** Ascending order by one integer column, with NULL first. */
    public static void requireOrder(Path file, String column) throws IOException {
        CsvValues.forEach(file, new Consumer<>() {
            private long rowNumber;
            private int keyIndex;
            private @Nullable String previous;

            @Override
            public void accept(List<@Nullable String> row) {
                if (rowNumber++ == 0) {
                    keyIndex = row.indexOf(column);
                    if (keyIndex < 0) {
                        throw new BenchmarkException("%s has no column %s.", file, column);
                    }
                    return;
                }
                String key = row.get(keyIndex);
                if (previous != null && (key == null || Long.parseLong(previous) > Long.parseLong(key))) {
                    String problem =
                            "row %d has %s after %s".formatted(rowNumber - 1, key == null ? "NULL" : key, previous);
                    throw new BenchmarkException("%s is not in order of %s: %s.", file, column, problem);
                }
                previous = key;
            }
        });
    }

    /** The files with this ending, of which both folders must have the same, and at least one. */
    static List<Path> requireSameNames(Path actual, Path expected, String ending) throws IOException {
        List<Path> names = names(expected, ending);
        if (names.isEmpty() || !names.equals(names(actual, ending))) {
            throw new BenchmarkException(
                    "%s holds %s, and %s holds %s.", actual, names(actual, ending), expected, names);
        }
        return names;
    }

    private static List<Path> names(Path folder, String ending) throws IOException {
        return Folders.files(folder).stream()
                .map(folder::relativize)
                .filter(name -> name.toString().endsWith(ending) && !name.startsWith(Folders.STATE))
                .toList();
    }
}
