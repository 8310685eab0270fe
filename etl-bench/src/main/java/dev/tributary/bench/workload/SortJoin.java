package dev.tributary.bench.workload;

import dev.tributary.bench.data.CsvInput;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.peer.DuckDb;
import dev.tributary.bench.verify.KeyOrder;
import dev.tributary.bench.verify.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Sorts orders and customers, and left joins them in key order. */
final class SortJoin implements Workload {
    @Override
    public String name() {
        return "sort-join";
    }

    @Override
    public List<Input> inputs() {
        return List.of(CsvInput.ORDERS, CsvInput.CUSTOMERS);
    }

    @Override
    public DuckDb peer() {
        return DuckDb.running("""
                COPY (SELECT orders.*, email, name, city, signup_date
                      FROM %s orders LEFT JOIN %s customers USING (customer_id)
                      ORDER BY orders.customer_id NULLS FIRST)
                TO 'joined.csv' (HEADER)
                """.formatted(DuckDb.read(CsvInput.ORDERS), DuckDb.read(CsvInput.CUSTOMERS)));
    }

    @Override
    public void verify(Path ours, Path peers) throws IOException {
        Outputs.requireSameRows(ours.resolve("joined.csv"), peers.resolve("joined.csv"));
        KeyOrder.ofIntegers("customer_id").require(ours.resolve("joined.csv"));
    }
}
