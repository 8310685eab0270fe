package dev.tributary.bench.workload;

import dev.tributary.bench.data.CsvInput;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.peer.DuckDb;
import dev.tributary.bench.verify.KeyOrder;
import dev.tributary.bench.verify.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Sorts ten orders, so that the time is all start-up. */
final class TenRows implements Workload {
    @Override
    public String name() {
        return "ten-rows";
    }

    @Override
    public List<Input> inputs() {
        return List.of(CsvInput.TEN_ORDERS);
    }

    @Override
    public DuckDb peer() {
        return DuckDb.running("""
                COPY (SELECT * FROM %s ORDER BY customer_id NULLS FIRST)
                TO 'sorted.csv' (HEADER)
                """.formatted(DuckDb.read(CsvInput.TEN_ORDERS)));
    }

    @Override
    public void verify(Path ours, Path peers) throws IOException {
        Outputs.requireSameRows(ours.resolve("sorted.csv"), peers.resolve("sorted.csv"));
        KeyOrder.ofIntegers("customer_id").require(ours.resolve("sorted.csv"));
    }
}
