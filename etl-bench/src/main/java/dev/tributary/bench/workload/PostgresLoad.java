package dev.tributary.bench.workload;

import dev.tributary.bench.data.CsvInput;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.peer.Peer;
import dev.tributary.bench.postgres.Psql;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Loads orders into an empty table. */
final class PostgresLoad extends PostgresWorkload {
    @Override
    public String name() {
        return "postgres-load";
    }

    @Override
    public List<Input> inputs() {
        return List.of(CsvInput.ORDERS_TO_LOAD);
    }

    @Override
    public Peer peer() {
        return new Psql(data -> Psql.copyFrom(data.resolve(CsvInput.ORDERS_TO_LOAD.fileName())));
    }

    @Override
    public Fixture open(Path data) throws IOException {
        return new ServerFixture() {
            @Override
            public void prepare(ProcessBuilder process) {
                super.prepare(process);
                server.execute("TRUNCATE orders", "CHECKPOINT");
            }

            @Override
            public void collect(Path out) {
                server.execute(Psql.copyTo(out.resolve(ROWS)));
            }
        };
    }
}
