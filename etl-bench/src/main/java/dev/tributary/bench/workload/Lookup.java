package dev.tributary.bench.workload;

import dev.tributary.bench.data.CsvInput;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.peer.DuckDb;
import dev.tributary.bench.verify.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Looks orders up in products, and writes those that match and those that do not to two files. */
final class Lookup implements Workload {
    @Override
    public String name() {
        return "lookup";
    }

    @Override
    public List<Input> inputs() {
        return List.of(CsvInput.ORDERS, CsvInput.PRODUCTS);
    }

    /** One statement measured faster than a temporary table, reading the orders twice, or a partitioned COPY. */
    @Override
    public DuckDb peer() {
        return DuckDb.running("SET preserve_insertion_order = false", """
                WITH found AS MATERIALIZED (
                       SELECT orders.*, product_name, category, price, products.product_id IS NOT NULL AS known
                       FROM %s orders LEFT JOIN %s products USING (product_id)),
                     hits AS (COPY (SELECT * EXCLUDE (known) FROM found WHERE known) TO 'match.csv' (HEADER)),
                     misses AS (COPY (SELECT * EXCLUDE (product_name, category, price, known) FROM found WHERE NOT known)
                                TO 'no-match.csv' (HEADER))
                SELECT 1
                """.formatted(
                        DuckDb.read(CsvInput.ORDERS), DuckDb.read(CsvInput.PRODUCTS)));
    }

    @Override
    public void verify(Path ours, Path peers) throws IOException {
        for (String file : List.of("match.csv", "no-match.csv")) {
            Outputs.requireSameRows(ours.resolve(file), peers.resolve(file));
        }
    }
}
