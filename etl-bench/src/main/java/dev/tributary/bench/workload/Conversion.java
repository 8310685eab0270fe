package dev.tributary.bench.workload;

import dev.tributary.bench.data.CsvInput;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.data.WorkbookInput;
import dev.tributary.bench.data.XmlInput;
import dev.tributary.bench.peer.CsvToSheet;
import dev.tributary.bench.peer.JavaPeer;
import dev.tributary.bench.peer.SheetToCsv;
import dev.tributary.bench.peer.XmlToCsv;
import dev.tributary.bench.verify.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Turns a file of orders into another format, in a limited heap. The peer's heap is not limited. */
record Conversion(String job, int megabytes, JavaPeer peer) implements Workload {
    static final Conversion EXCEL_READ = new Conversion(
            "excel-read", 256, new JavaPeer("fastexcel", SheetToCsv.class, WorkbookInput.ORDERS, "orders.csv"));
    static final Conversion EXCEL_WRITE = new Conversion(
            "excel-write", 256, new JavaPeer("fastexcel", CsvToSheet.class, CsvInput.SHEET_ORDERS, "orders.xlsx"));
    static final Conversion XML_READ =
            new Conversion("xml-read", 64, new JavaPeer("StAX loop", XmlToCsv.class, XmlInput.ORDERS, "orders.csv"));

    @Override
    public String name() {
        return job + "-" + megabytes + "m";
    }

    @Override
    public List<Input> inputs() {
        return List.of(peer.input());
    }

    @Override
    public List<String> javaOptions() {
        return List.of("-Xmx" + megabytes + "m");
    }

    @Override
    public void verify(Path ours, Path peers) throws IOException {
        Outputs.requireSameRows(asCsv(ours), asCsv(peers));
    }

    private Path asCsv(Path folder) throws IOException {
        Path output = folder.resolve(peer.output());
        if (!peer.output().endsWith(".xlsx")) {
            return output;
        }
        Path cells = folder.resolve("cells.csv");
        SheetToCsv.convert(output, cells);
        return cells;
    }
}
