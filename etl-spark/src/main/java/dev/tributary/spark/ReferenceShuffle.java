package dev.tributary.spark;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.plan.Distribution;
import dev.tributary.runtime.spill.RowLayout;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Brings a large reference to a lookup. The input's rows stay where they are, so they keep their order, and a key that
 * most of them have burdens no one task.
 *
 * <p>Each part of the input posts its keys to a partition chosen by their hash, and the reference's rows go to the same
 * partitions. There each row is sent on to the parts that asked for its key. What matches is still the lookup's business.
 */
record ReferenceShuffle(Portable lookup, TaskLimits limits, List<Type> inputTypes, List<Type> referenceTypes)
        implements Serializable {
    /** A key, and the part that has it. */
    private static final List<Type> REQUEST = List.of(Type.BINARY, Type.INT32);

    /** Remembering more keys than fit in this saves few requests. */
    private static final long MOST_REMEMBERED_BYTES = 48 << 20;

    /** However small the budget, a partition is worth a task only with this much. */
    private static final long SMALLEST_PARTITION = 1 << 20;

    private record Askers(int part, @Nullable Askers earlier) {}

    /** A partition holds its requests in the heap and cannot spill them, so they must fit even if every key differs. */
    static int partitionsFor(Parts input, Parts reference, Cluster cluster) {
        long requests = input.bytes() + input.rows() * AskedKeys.BYTES_OF_AN_ENTRY;
        long fitting = requests / Math.max(SMALLEST_PARTITION, cluster.budgetOfATask()) + 1;
        return Math.max(cluster.partsFor(requests + reference.bytes()), Math.toIntExact(fitting));
    }

    JavaRDD<Block> wantedRows(Parts input, Parts reference, int partitions) {
        JavaRDD<Block> requests = Shuffle.of(
                input.blocks(),
                partitions,
                (part, blocks) -> Scatter.of(
                        requestsOf(part, blocks),
                        REQUEST,
                        partitions,
                        limits,
                        byHash(asked -> asked.column(0), partitions)));
        JavaRDD<Block> rows = Shuffle.of(
                reference.blocks(),
                partitions,
                (part, blocks) -> Scatter.of(
                        blocks, referenceTypes, partitions, limits, byHash(keys().referenceKeys(), partitions)));
        int parts = input.count();
        return Shuffle.of(
                requests.zipPartitions(rows, (asked, own) -> answer(asked, own, parts)),
                parts,
                (partition, parcels) -> parcels);
    }

    private Distribution.ByReference keys() {
        return lookup.use(limits, node -> (Distribution.ByReference) node.distribution());
    }

    private Iterator<Block> requestsOf(int part, Iterator<Block> blocks) {
        Function<Batch, Vector> keysOf = keys().inputKeys();
        RowLayout input = new RowLayout(inputTypes);
        RowLayout request = new RowLayout(REQUEST);
        AskedKeys asked = new AskedKeys(Math.min(MOST_REMEMBERED_BYTES, limits.budget()));
        return Iterators.untilNull(() -> {
            while (blocks.hasNext()) {
                Vector keys = keysOf.apply(blocks.next().toBatch(input));
                int[] fresh = IntStream.range(0, keys.size())
                        .filter(row -> asked.add(keys.getBytes(row)))
                        .toArray();
                long[] asker = new long[fresh.length];
                Arrays.fill(asker, part);
                if (fresh.length > 0) {
                    return Block.of(
                            new Batch(
                                    fresh.length,
                                    keys.gather(fresh, fresh.length),
                                    new Vector(fresh.length, asker, null)),
                            request);
                }
            }
            return null;
        });
    }

    private static Scatter.Router byHash(Function<Batch, Vector> keysOf, int partitions) {
        return (batch, send) -> {
            Vector keys = keysOf.apply(batch);
            CRC32C hash = new CRC32C();
            for (int row = 0; row < batch.size(); row++) {
                hash.reset();
                hash.update(keys.bytes(), keys.start(row), keys.length(row));
                send.send(row, (int) ((hash.getValue() * partitions) >>> Integer.SIZE));
            }
        };
    }

    /** The requests come part by part, so one that is repeated is the latest for its key. */
    private Iterator<Shuffle.Parcel> answer(Iterator<Block> requests, Iterator<Block> rows, int parts) {
        Map<ByteBuffer, Askers> askers = new HashMap<>();
        RowLayout layout = new RowLayout(REQUEST);
        requests.forEachRemaining(block -> {
            Batch asked = block.toBatch(layout);
            for (int row = 0; row < asked.size(); row++) {
                int part = (int) asked.column(1).getLong(row);
                askers.compute(
                        ByteBuffer.wrap(asked.column(0).getBytes(row)),
                        (key, known) -> known != null && known.part == part ? known : new Askers(part, known));
            }
        });
        Function<Batch, Vector> keysOf = keys().referenceKeys();
        return Scatter.of(rows, referenceTypes, parts, limits, (batch, send) -> {
            Vector keys = keysOf.apply(batch);
            for (int row = 0; row < batch.size(); row++) {
                for (Askers next = askers.get(ByteBuffer.wrap(keys.bytes(), keys.start(row), keys.length(row)));
                        next != null;
                        next = next.earlier) {
                    send.send(row, next.part);
                }
            }
        });
    }
}
