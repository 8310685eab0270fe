package dev.tributary.bench.peer;

import java.nio.file.Path;
import java.util.List;

/** Another program that does a workload's job. */
public interface Peer {
    String name();

    /** The process to time. It starts in the empty folder {@code out}, where it leaves its results. */
    List<String> command(Path data, Path out);
}
