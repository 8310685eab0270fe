package dev.tributary.bench.workload;

import dev.tributary.bench.postgres.Installation;
import dev.tributary.bench.postgres.ScratchServer;
import dev.tributary.bench.verify.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Moves orders between a file and a scratch PostgreSQL server. Each side's rows end up in one file, to be compared. */
abstract class PostgresWorkload implements Workload {
    static final Path ROWS = Path.of("orders.csv");

    @Override
    public Optional<String> obstacle() {
        return Installation.find().isPresent()
                ? Optional.empty()
                : Optional.of(
                        "PostgreSQL's server is not installed. Install it, or put initdb, pg_ctl and psql on the path.");
    }

    @Override
    public void verify(Path ours, Path peers) throws IOException {
        Outputs.requireSameRows(ours.resolve(ROWS), peers.resolve(ROWS));
    }

    static class ServerFixture implements Fixture {
        final ScratchServer server = ScratchServer.start();

        ServerFixture() throws IOException {}

        @Override
        public void prepare(ProcessBuilder process) {
            server.configure(process);
        }

        @Override
        public void close() {
            server.close();
        }
    }
}
