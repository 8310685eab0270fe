package dev.tributary.bench.workload;

import dev.tributary.bench.data.CsvInput;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.peer.DuckDb;
import dev.tributary.bench.verify.KeyOrder;
import dev.tributary.bench.verify.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Sorts events and customers by email address, and joins them in key order. */
final class EmailJoin implements Workload {
    @Override
    public String name() {
        return "email-join";
    }

    @Override
    public List<Input> inputs() {
        return List.of(CsvInput.EVENTS, CsvInput.CUSTOMERS);
    }

    @Override
    public DuckDb peer() {
        return DuckDb.running("""
                COPY (SELECT events.*, customer_id, name, city, signup_date
                      FROM %s events JOIN %s customers USING (email)
                      ORDER BY events.email)
                TO 'joined.csv' (HEADER)
                """.formatted(DuckDb.read(CsvInput.EVENTS), DuckDb.read(CsvInput.CUSTOMERS)));
    }

    @Override
    public void verify(Path ours, Path peers) throws IOException {
        Outputs.requireSameRows(ours.resolve("joined.csv"), peers.resolve("joined.csv"));
        KeyOrder.ofText("email").require(ours.resolve("joined.csv"));
    }
}
