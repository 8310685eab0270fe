package dev.tributary.bench.workload;

import dev.tributary.bench.data.Input;
import dev.tributary.bench.peer.Peer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One job, done by a package of ours and by a peer. List each in {@link Workloads}. */
public interface Workload {
    /** What {@code --workloads} calls it. */
    String name();

    /** The package in {@code src/etl}. It is given two folders, as the parameters {@code data} and {@code out}. */
    default String packageName() {
        return name();
    }

    List<Input> inputs();

    /** Options for our JVM, which under Maven is Maven's own. */
    default List<String> javaOptions() {
        return List.of();
    }

    Peer peer();

    /** Why this machine cannot run the workload, which is then skipped. */
    default Optional<String> obstacle() {
        return Optional.empty();
    }

    /** Sets up what all the rounds share, once the inputs are in {@code data}. */
    default Fixture open(Path data) throws IOException {
        return new Fixture() {};
    }

    /** Compares two output folders, and throws {@link dev.tributary.bench.BenchmarkException} if ours is wrong. */
    void verify(Path ours, Path peers) throws IOException;

    /** A workload on the same inputs to time in turn with this one. Our two outputs must have the same bytes. */
    default Optional<Workload> baseline() {
        return Optional.empty();
    }
}
