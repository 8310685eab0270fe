package dev.tributary.bench.postgres;

import dev.tributary.bench.peer.Peer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** {@code psql}, running one statement on the server that {@link ScratchServer#configure} names. */
public record Psql(Function<Path, String> statementForData) implements Peer {
    public static String copyFrom(Path file) {
        return "\\copy orders from '%s' (format csv, header)"
                .formatted(file.toString().replace("'", "''"));
    }

    public static String copyTo(Path file) {
        return "\\copy orders to '%s' (format csv, header)"
                .formatted(file.toString().replace("'", "''"));
    }

    static List<String> running(String statement) {
        return List.of(Installation.program("psql"), "--no-psqlrc", "--no-password", "--command", statement);
    }

    @Override
    public String name() {
        return "psql \\copy";
    }

    @Override
    public List<String> command(Path data, Path out) {
        return running(statementForData.apply(data));
    }
}
