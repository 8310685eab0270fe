package dev.tributary.bench.workload;

import dev.tributary.bench.data.CsvInput;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.peer.DuckDb;
import dev.tributary.bench.verify.KeyOrder;
import dev.tributary.bench.verify.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Totals orders by customer, in key order. DuckDB converts only the columns that it uses, so we declare only those. */
final class Aggregate implements Workload {
    @Override
    public String name() {
        return "aggregate";
    }

    @Override
    public List<Input> inputs() {
        return List.of(CsvInput.ORDERS);
    }

    @Override
    public DuckDb peer() {
        return DuckDb.running("""
                COPY (SELECT customer_id, count(*) AS orders, sum(amount) AS total,
                             min(order_date) AS first_order, max(quantity) AS most_items
                      FROM %s GROUP BY customer_id ORDER BY customer_id NULLS FIRST)
                TO 'totals.csv' (HEADER)
                """.formatted(DuckDb.read(CsvInput.ORDERS)));
    }

    @Override
    public void verify(Path ours, Path peers) throws IOException {
        Outputs.requireSameRows(ours.resolve("totals.csv"), peers.resolve("totals.csv"));
        KeyOrder.ofIntegers("customer_id").require(ours.resolve("totals.csv"));
    }
}
