package dev.tributary.bench.workload;

import dev.tributary.bench.data.CsvInput;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.peer.DuckDb;
import dev.tributary.bench.verify.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Keeps three orders in four, and adds a decimal and a text column. */
final class FilterDerive implements Workload {
    @Override
    public String name() {
        return "filter-derive";
    }

    @Override
    public List<Input> inputs() {
        return List.of(CsvInput.ORDERS);
    }

    @Override
    public DuckDb peer() {
        return DuckDb.running("""
                COPY (SELECT *, CAST(amount * quantity * 1.2 AS decimal(18,3)) AS gross, upper(status) AS label
                      FROM %s WHERE status != 'cancelled' AND quantity >= 10)
                TO 'derived.csv' (HEADER)
                """.formatted(DuckDb.read(CsvInput.ORDERS)));
    }

    @Override
    public void verify(Path ours, Path peers) throws IOException {
        Outputs.requireSameRows(ours.resolve("derived.csv"), peers.resolve("derived.csv"));
    }
}
