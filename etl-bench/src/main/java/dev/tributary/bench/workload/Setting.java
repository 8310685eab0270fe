package dev.tributary.bench.workload;

import dev.tributary.bench.data.Scale;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** What a workload needs besides files, such as a server. */
public interface Setting {
    Setting NONE = data -> new Fixture() {};

    /** Sets up what all the rounds share, once the inputs are in {@code data}. */
    Fixture open(Path data) throws IOException;

    /** The jar to time in place of etl.jar. Maven is then not timed. */
    default Optional<Path> ownJar() {
        return Optional.empty();
    }

    /** Why the workload cannot run here at this scale, and so is skipped. */
    default Optional<String> obstacle(Scale scale) {
        return Optional.empty();
    }
}
