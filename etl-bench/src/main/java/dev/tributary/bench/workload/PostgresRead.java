package dev.tributary.bench.workload;

import dev.tributary.bench.data.CsvInput;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.peer.Peer;
import dev.tributary.bench.postgres.Psql;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Writes a table to a file, in a heap far smaller than the table. */
final class PostgresRead extends PostgresWorkload {
    @Override
    public String name() {
        return "postgres-read-128m";
    }

    @Override
    public List<Input> inputs() {
        return List.of(CsvInput.ORDERS_TO_LOAD);
    }

    @Override
    public List<String> javaOptions() {
        return List.of("-Xmx128m");
    }

    @Override
    public Peer peer() {
        return new Psql(data -> Psql.copyTo(ROWS));
    }

    @Override
    public Fixture open(Path data) throws IOException {
        ServerFixture fixture = new ServerFixture();
        fixture.server.execute(
                "ALTER TABLE orders SET UNLOGGED",
                Psql.copyFrom(data.resolve(CsvInput.ORDERS_TO_LOAD.fileName())),
                // Four more copies, with ids of their own, are quicker to make than to load.
                """
                INSERT INTO orders
                SELECT order_id + copy * 1000000000::bigint, customer_id, product_id, order_date, quantity, amount, status, note
                FROM orders, generate_series(1, 4) copy""",
                // Otherwise the first reader would pay for marking every row as committed.
                "VACUUM (FREEZE, ANALYZE) orders",
                "CHECKPOINT");
        return fixture;
    }
}
