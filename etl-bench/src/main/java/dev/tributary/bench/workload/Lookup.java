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

    @Override
    public DuckDb peer() {
        return DuckDb.running(
                """
                CREATE TEMP TABLE found AS
                SELECT orders.*, product_name, category, price, products.product_id IS NOT NULL AS matched
                FROM %s orders LEFT JOIN %s products USING (product_id)
                """.formatted(DuckDb.read(CsvInput.ORDERS), DuckDb.read(CsvInput.PRODUCTS)),
                "COPY (SELECT * EXCLUDE (matched) FROM found WHERE matched) TO 'match.csv' (HEADER)",
                """
                COPY (SELECT * EXCLUDE (product_name, category, price, matched) FROM found WHERE NOT matched)
                TO 'no-match.csv' (HEADER)
                """);
    }

    @Override
    public void verify(Path ours, Path peers) throws IOException {
        for (String file : List.of("match.csv", "no-match.csv")) {
            Outputs.requireSameRows(ours.resolve(file), peers.resolve(file));
        }
    }
}
