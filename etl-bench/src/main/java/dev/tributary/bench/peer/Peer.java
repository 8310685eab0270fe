package dev.tributary.bench.peer;

import dev.tributary.bench.data.Input;
import java.nio.file.Path;
import java.util.List;

/** Another program that does a workload's job. */
public interface Peer {
    String name();

    /** The files that it reads, or that are loaded for it. */
    List<Input> inputs();

    /** The process to time. It starts in the empty folder {@code out}, where it leaves its results. */
    List<String> command(Path data, Path out);
}
