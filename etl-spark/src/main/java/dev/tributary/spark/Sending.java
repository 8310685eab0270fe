package dev.tributary.spark;

import dev.tributary.data.Batch;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.spark.cluster.Cluster;
import dev.tributary.spark.shuffle.Packer;
import dev.tributary.spark.shuffle.Parts;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;

/**
 * Hands the rows of a stage on the driver to the executors. They are broadcast in pieces, which stay on the driver's disk,
 * so a lost executor never makes that stage run again.
 */
final class Sending implements Operator {
    private final Pipe pipe;
    private final Cluster cluster;
    private final Planner planner;
    private final List<Broadcast<List<RowBlock>>> pieces = new ArrayList<>();
    private final List<Parts.Digest> digests = new ArrayList<>();
    private List<RowBlock> blocks = new ArrayList<>();
    private Packer packer;
    private long bytes;

    Sending(Pipe pipe, Cluster cluster, Planner planner) {
        this.pipe = pipe;
        this.cluster = cluster;
        this.planner = planner;
        packer = new Packer(pipe.schema.types(), pipe.keyColumns());
    }

    @Override
    public void accept(int input, Batch batch) {
        if (bytes >= cluster.pieceBytes()) {
            send();
        }
        RowBlock block = packer.pack(batch);
        blocks.add(block);
        bytes += block.length();
    }

    private void send() {
        pieces.add(cluster.share(blocks));
        digests.add(packer.digest());
        packer = new Packer(pipe.schema.types(), pipe.keyColumns());
        blocks = new ArrayList<>();
        bytes = 0;
    }

    @Override
    public boolean advance() {
        send();
        planner.deliver(pipe, new Parts(pipe.schema.types(), cluster.broadcast(pieces), digests));
        return false;
    }
}
