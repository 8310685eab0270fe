package dev.tributary.spark.shuffle;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.plan.Distribution;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import dev.tributary.spark.cluster.Cluster;
import dev.tributary.spark.cluster.TaskLimits;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.CRC32C;
import org.apache.commons.lang3.stream.Streams;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Brings a large reference to a lookup. The input's rows stay where they are, so they keep their order, and a key that
 * most of them have burdens no one task.
 *
 * <p>Each part of the input posts its keys to a partition chosen by their hash, and the reference's rows go to the same
 * partitions. There each row is sent on to the parts that asked for its key. What matches is still the lookup's business.
 */
public record ReferenceShuffle(Lookup lookup, TaskLimits limits) implements Serializable {
    /** A key, and the part that has it. */
    private static final List<Type> REQUEST = List.of(Type.BINARY, Type.INT32);

    /** Remembering more keys than fit in this saves few requests. */
    private static final long MOST_REMEMBERED_BYTES = 48 << 20;

    /** However small the budget, a partition is worth a task only with this much. */
    private static final long SMALLEST_PARTITION = 1 << 20;

    /** Binds the lookup again, in a task. */
    public interface Lookup extends Serializable {
        Distribution.ByReference keys();
    }

    private record Askers(int part, @Nullable Askers earlier) {}

    /** A partition holds its requests in the heap and cannot spill them, so they must fit even if every key differs. */
    static int partitionsFor(Parts input, Parts reference, Cluster cluster) {
        long requests = input.bytes() + input.rows() * AskedKeys.BYTES_OF_AN_ENTRY;
        long fitting = requests / Math.max(SMALLEST_PARTITION, cluster.budgetOfATask()) + 1;
        return Math.max(cluster.partsFor(requests + reference.bytes()), Math.toIntExact(fitting));
    }

    /** For each part of the input, the rows of the reference that it asks for. */
    public JavaRDD<RowBlock> wantedRows(Parts input, Parts reference, Cluster cluster) {
        int partitions = partitionsFor(input, reference, cluster);
        int parts = input.count();
        List<Type> inputTypes = input.types();
        List<Type> types = reference.types();
        JavaRDD<RowBlock> requests = Shuffle.of(
                input.blocks(),
                partitions,
                (part, blocks) ->
                        byHash(requestsOf(part, blocks, inputTypes), REQUEST, asked -> asked.column(0), partitions));
        JavaRDD<RowBlock> rows = Shuffle.of(
                reference.blocks(),
                partitions,
                (part, blocks) -> byHash(blocks, types, lookup.keys().referenceKeys(), partitions));
        return Shuffle.of(
                requests.zipPartitions(rows, (asked, own) -> answer(asked, own, types, parts)),
                parts,
                (partition, parcels) -> parcels);
    }

    private Iterator<RowBlock> requestsOf(int part, Iterator<RowBlock> blocks, List<Type> types) {
        AskedKeys asked = new AskedKeys(Math.min(MOST_REMEMBERED_BYTES, limits.budget()));
        return Streams.of(blocks)
                .map(new RowLayout(types)::unpack)
                .map(lookup.keys().inputKeys())
                .map(keys -> {
                    long[] asker = new long[keys.size()];
                    Arrays.fill(asker, part);
                    return new Batch(keys.size(), keys, Vector.of(asker)).filter(row -> asked.add(keys.getBytes(row)));
                })
                .map(new RowLayout(REQUEST)::pack)
                .iterator();
    }

    private Iterator<Shuffle.Parcel> byHash(
            Iterator<RowBlock> blocks, List<Type> types, Function<Batch, Vector> keysOf, int partitions) {
        return Scatter.of(blocks, types, partitions, limits, (batch, send) -> {
            Vector keys = keysOf.apply(batch);
            CRC32C hash = new CRC32C();
            for (int row = 0; row < batch.size(); row++) {
                hash.reset();
                hash.update(keys.bytes(), keys.start(row), keys.length(row));
                send.send(row, (int) ((hash.getValue() * partitions) >>> Integer.SIZE));
            }
        });
    }

    /** The requests come part by part, so one that is repeated is the latest for its key. */
    private Iterator<Shuffle.Parcel> answer(
            Iterator<RowBlock> requests, Iterator<RowBlock> rows, List<Type> types, int parts) {
        Map<ByteBuffer, Askers> askers = new HashMap<>();
        RowLayout layout = new RowLayout(REQUEST);
        requests.forEachRemaining(block -> {
            Batch asked = layout.unpack(block);
            for (int row = 0; row < asked.size(); row++) {
                int part = (int) asked.column(1).getLong(row);
                askers.compute(
                        ByteBuffer.wrap(asked.column(0).getBytes(row)),
                        (key, known) -> known != null && known.part == part ? known : new Askers(part, known));
            }
        });
        Function<Batch, Vector> keysOf = lookup.keys().referenceKeys();
        return Scatter.of(rows, types, parts, limits, (batch, send) -> {
            Vector keys = keysOf.apply(batch);
            for (int row = 0; row < batch.size(); row++) {
                ByteBuffer key = ByteBuffer.wrap(keys.bytes(), keys.start(row), keys.length(row));
                for (Askers next = askers.get(key); next != null; next = next.earlier) {
                    send.send(row, next.part);
                }
            }
        });
    }

    /** The keys that a part has asked for. It forgets them all when they outgrow its room, and may then ask again. */
    static final class AskedKeys {
        /** What a hash table holds in the heap for each key, beside the key. */
        static final int BYTES_OF_AN_ENTRY = 160;

        private final Set<ByteBuffer> keys = new HashSet<>();
        private final long room;
        private long held;

        AskedKeys(long room) {
            this.room = room;
        }

        /** Whether it must be asked for. */
        boolean add(byte[] key) {
            if (held > room) {
                keys.clear();
                held = 0;
            }
            boolean isNew = keys.add(ByteBuffer.wrap(key));
            if (isNew) {
                held += key.length + BYTES_OF_AN_ENTRY;
            }
            return isNew;
        }
    }
}
