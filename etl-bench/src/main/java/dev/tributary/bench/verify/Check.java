package dev.tributary.bench.verify;

import dev.tributary.bench.data.CsvStyle;
import dev.tributary.bench.peer.SheetToCsv;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Compares two output folders, and throws {@link dev.tributary.bench.BenchmarkException} if ours is wrong. */
public interface Check {
    RowCheck SAME_ROWS = new RowCheck(List.of(), List.of());

    Check SAME_CELLS = (ours, peers) -> {
        for (Path folder : List.of(ours, peers)) {
            SheetToCsv.convert(folder.resolve("orders.xlsx"), folder.resolve("cells.csv"));
        }
        SAME_ROWS.verify(ours, peers);
    };

    Check WINDOWS_1252 = (ours, peers) -> {
        try (Reader in = Files.newBufferedReader(ours.resolve("orders.1252"), CsvStyle.WINDOWS_1252.charset());
                Writer out = Files.newBufferedWriter(ours.resolve("orders.csv"))) {
            in.transferTo(out);
        }
        SAME_ROWS.verify(ours, peers);
    };

    void verify(Path ours, Path peers) throws IOException;
}
