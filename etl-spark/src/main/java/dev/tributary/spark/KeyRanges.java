package dev.tributary.spark;

import dev.tributary.data.Column;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.Keys;
import dev.tributary.runtime.spill.RowLayout;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/** Cuts encoded keys into ranges that have about the same bytes of rows. All the rows of one key are in one range. */
final class KeyRanges implements Serializable {
    private final List<Type> keyTypes;
    /** The first key of each range but the first, with {@link Words#PADDING} bytes after it. */
    private final byte[][] starts;

    @SuppressWarnings("ArrayRecordComponent")
    private record Sample(byte[] key, double bytes) {}

    private KeyRanges(List<Type> keyTypes, byte[][] starts) {
        this.keyTypes = keyTypes;
        this.starts = starts;
    }

    /** {@code countFor} says how many ranges some bytes should make. */
    static KeyRanges of(List<Type> keyTypes, List<Fragment.Inlet> inlets, LongToIntFunction countFor) {
        List<Sample> samples = new ArrayList<>();
        for (Fragment.Inlet inlet : inlets) {
            if (inlet instanceof Fragment.Keyed keyed && !keyTypes.isEmpty()) {
                addSamples(keyed, keyTypes, samples);
            }
        }
        samples.sort((one, other) -> Arrays.compareUnsigned(one.key, other.key));
        double total = samples.stream().mapToDouble(Sample::bytes).sum();
        double each = total / countFor.applyAsInt((long) total);
        List<byte[]> starts = new ArrayList<>();
        double passed = 0;
        double due = each;
        for (int at = 1; at < samples.size(); at++) {
            passed += samples.get(at - 1).bytes;
            byte[] key = samples.get(at).key;
            if (passed >= due && !Arrays.equals(key, samples.get(at - 1).key)) {
                starts.add(Arrays.copyOf(key, key.length + Words.PADDING));
                due = (Math.floor(passed / each) + 1) * each;
            }
        }
        return new KeyRanges(keyTypes, starts.toArray(byte[][]::new));
    }

    private static void addSamples(Fragment.Keyed inlet, List<Type> keyTypes, List<Sample> samples) {
        Schema schema = inlet.pipe().schema;
        RowLayout layout = new RowLayout(schema.types());
        KeyEncoder encoder = new KeyEncoder(schema, inlet.keys().first(keyTypes.size()), keyTypes);
        for (Digest part : inlet.rows().digests()) {
            if (part.sample() != null) {
                Vector keys = encoder.encode(part.sample().toBatch(layout));
                for (int row = 0; row < keys.size(); row++) {
                    samples.add(new Sample(keys.getBytes(row), (double) part.bytes() / keys.size()));
                }
            }
        }
    }

    int count() {
        return starts.length + 1;
    }

    JavaRDD<Block> shuffle(Fragment.Keyed inlet, TaskLimits limits) {
        if (count() == 1 && inlet.rows().count() == 1) {
            return inlet.rows().blocks();
        }
        List<Type> types = inlet.pipe().schema.types();
        Ordering keys = inlet.keys().first(keyTypes.size());
        return Shuffle.of(inlet.rows().blocks(), count(), (sender, blocks) -> {
            Schema schema = new Schema(IntStream.range(0, types.size())
                    .mapToObj(at -> new Column("column" + at, types.get(at)))
                    .toList());
            KeyEncoder encoder = new KeyEncoder(schema, keys, keyTypes);
            return Scatter.of(blocks, types, count(), limits, (batch, send) -> {
                Vector encoded = encoder.encode(batch);
                for (int row = 0; row < batch.size(); row++) {
                    send.send(row, rangeOf(encoded, row));
                }
            });
        });
    }

    private int rangeOf(Vector keys, int row) {
        int low = 0;
        int high = starts.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Keys.compare(keys.bytes(), keys.start(row), keys.length(row), starts[middle], 0) < 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
