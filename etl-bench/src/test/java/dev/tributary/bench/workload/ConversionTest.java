package dev.tributary.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.bench.BenchmarkException;
import dev.tributary.bench.data.DataFiles;
import dev.tributary.bench.data.DataFolder;
import dev.tributary.bench.data.Scale;
import dev.tributary.bench.peer.CsvToSheet;
import dev.tributary.bench.peer.SheetToCsv;
import dev.tributary.bench.peer.XmlToCsv;
import dev.tributary.bench.verify.CsvValues;
import dev.tributary.bench.verify.OutputChecks;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConversionTest {
    @TempDir
    Path root;

    @Test
    void workbookAndItsCopyHoldTheGeneratedRows() throws IOException {
        Path csv = provide("sheet-orders.csv");
        Path copy = root.resolve("copy.xlsx");
        CsvToSheet.convert(csv, copy);
        for (Path workbook : List.of(provide("sheet-orders.xlsx"), copy)) {
            SheetToCsv.convert(workbook, root.resolve("cells.csv"));
            assertThat(root.resolve("cells.csv")).hasSameBinaryContentAs(csv);
        }
    }

    @Test
    void xmlHoldsTheGeneratedRows() throws Exception {
        Path csv = root.resolve("orders.csv");
        XmlToCsv.main(new String[] {provide("orders.xml").toString(), csv.toString()});
        List<List<String>> rows = new ArrayList<>();
        CsvValues.forEach(csv, rows::add);
        Set<List<String>> orders = new HashSet<>();
        CsvValues.forEach(provide("orders.csv"), orders::add);
        assertThat(rows).hasSize(9001).allMatch(orders::contains);
    }

    @Test
    void writtenWorkbookNeedsTheSameValuesTypesAndDateStyle() throws IOException {
        Path peers = sheet("peers", sheet -> {});
        OutputChecks.sameCells(sheet("same", sheet -> {}), peers);
        assertRefused(sheet("value", sheet -> sheet.value(1, 0, 2)), peers, "other values");
        assertRefused(sheet("text", sheet -> sheet.value(1, 0, "1")), peers, "Wrong cell type");
        assertRefused(sheet("style", sheet -> sheet.value(2, 3, 45_000)), peers, "D3 has no date style");
        assertRefused(root.resolve("missing"), peers, "orders.xlsx");
    }

    private static void assertRefused(Path ours, Path peers, String message) {
        assertThatThrownBy(() -> OutputChecks.sameCells(ours, peers))
                .isInstanceOf(BenchmarkException.class)
                .hasMessageContaining(message);
    }

    private Path sheet(String name, Consumer<Worksheet> change) throws IOException {
        Path folder = Files.createDirectory(root.resolve(name));
        try (OutputStream out = Files.newOutputStream(folder.resolve("orders.xlsx"));
                Workbook book = new Workbook(out, "test", "1.0")) {
            Worksheet sheet = book.newWorksheet("Orders");
            sheet.value(0, 0, "order_id");
            sheet.value(1, 0, 1);
            change.accept(sheet);
        }
        return folder;
    }

    private Path provide(String input) throws IOException {
        return new DataFolder(root, Scale.of(Scale.Size.USUAL, 0.002)).provide(DataFiles.named(input));
    }
}
