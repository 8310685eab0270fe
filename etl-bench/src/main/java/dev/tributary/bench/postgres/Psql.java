package dev.tributary.bench.postgres;

import dev.tributary.bench.data.Input;
import dev.tributary.bench.data.Inputs;
import dev.tributary.bench.peer.Peer;
import dev.tributary.bench.peer.SqlScript;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code psql}, running a script on the server that {@link ScratchServer#configure} names. */
public record Psql(SqlScript script) implements Peer {
    static List<String> running(List<String> statements) {
        List<String> command = new ArrayList<>(
                List.of(Installation.program("psql"), "--no-psqlrc", "--no-password", "--set=ON_ERROR_STOP=1"));
        statements.forEach(statement -> command.addAll(List.of("--command", statement)));
        return command;
    }

    @Override
    public String name() {
        return "psql";
    }

    @Override
    public List<Input> inputs() {
        return Inputs.mentionedIn(script.text());
    }

    @Override
    public List<String> command(Path data, Path out) {
        return running(script.timed(data));
    }
}
