package dev.tributary.bench.workload;

import dev.tributary.bench.data.Input;
import dev.tributary.bench.peer.Peer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Another workload in a limited heap, which may cost time but must not change a byte of the output. */
record SmallHeap(Workload unlimited, int megabytes, Peer peer) implements Workload {
    @Override
    public String name() {
        return unlimited.name() + "-" + megabytes + "m";
    }

    @Override
    public String packageName() {
        return unlimited.packageName();
    }

    @Override
    public List<Input> inputs() {
        return unlimited.inputs();
    }

    @Override
    public List<String> javaOptions() {
        return List.of("-Xmx" + megabytes + "m");
    }

    @Override
    public void verify(Path ours, Path peers) throws IOException {
        unlimited.verify(ours, peers);
    }

    @Override
    public Optional<Workload> baseline() {
        return Optional.of(unlimited);
    }
}
