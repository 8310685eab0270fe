package dev.tributary.bench.workload;

import dev.tributary.bench.data.Scale;
import dev.tributary.bench.peer.SqlScript;
import dev.tributary.bench.postgres.Installation;
import dev.tributary.bench.postgres.ScratchServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A scratch server. The script's section {@code once} fills it, and {@code before} and {@code after} surround each run. */
record PostgresSetting(SqlScript script) implements Setting {
    @Override
    public Optional<String> obstacle(Scale scale) {
        return Installation.find().isPresent()
                ? Optional.empty()
                : Optional.of(
                        "PostgreSQL's server is not installed. Install it, or put initdb, pg_ctl and psql on the path.");
    }

    @Override
    public Fixture open(Path data) throws IOException {
        ScratchServer server = ScratchServer.start();
        try {
            server.execute(script.section("once", data), data);
        } catch (RuntimeException failure) {
            server.close();
            throw failure;
        }
        return new Fixture() {
            @Override
            public void prepare(ProcessBuilder process) {
                server.configure(process);
                server.execute(script.section("before", data), data);
            }

            @Override
            public void collect(Path out) {
                server.execute(script.section("after", data), out);
            }

            @Override
            public void close() {
                server.close();
            }
        };
    }
}
