package dev.tributary.bench.peer;

import dev.tributary.bench.data.Input;
import java.nio.file.Path;
import java.util.List;

/** A class of this module whose {@code main} takes the file to read and the file to write. */
public record JavaPeer(String name, Class<?> main, Input input, String output) implements Peer {
    @Override
    public List<Input> inputs() {
        return List.of(input);
    }

    @Override
    public List<String> command(Path data, Path out) {
        // The manifest of the benchmark's jar supplies the libraries.
        return Java.command(
                main, List.of(), List.of(data.resolve(input.fileName()).toString(), output));
    }
}
