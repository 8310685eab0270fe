package dev.tributary.spark.shuffle;

import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.Keys;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import dev.tributary.spark.cluster.TaskLimits;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongToIntFunction;
import org.apache.spark.api.java.JavaRDD;

/** Cuts encoded keys into ranges that have about the same bytes of rows. All the rows of one key are in one range. */
public final class KeyRanges implements Serializable {
    private final List<Type> keyTypes;
    /** The first key of each range but the first, with {@link Words#PADDING} bytes after it. */
    private final byte[][] starts;

    @SuppressWarnings("ArrayRecordComponent")
    private record Sample(byte[] key, double bytes) {}

    /** A stream, and the order that its keys are in. */
    public record Input(Parts rows, Ordering keys) {}

    private KeyRanges(List<Type> keyTypes, byte[][] starts) {
        this.keyTypes = keyTypes;
        this.starts = starts;
    }

    /** {@code countFor} says how many ranges some bytes should make. */
    public static KeyRanges of(List<Type> keyTypes, List<Input> inputs, LongToIntFunction countFor) {
        List<Sample> samples = new ArrayList<>();
        if (!keyTypes.isEmpty()) {
            inputs.forEach(input -> addSamples(input, keyTypes, samples));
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

    private static void addSamples(Input input, List<Type> keyTypes, List<Sample> samples) {
        RowLayout layout = new RowLayout(input.rows.types());
        KeyEncoder encoder = new KeyEncoder(Schema.unnamed(input.rows.types()), input.keys, keyTypes);
        for (Parts.Digest part : input.rows().digests()) {
            if (part.sample() != null) {
                Vector keys = encoder.encode(layout.unpack(part.sample()));
                for (int row = 0; row < keys.size(); row++) {
                    samples.add(new Sample(keys.getBytes(row), (double) part.bytes() / keys.size()));
                }
            }
        }
    }

    public int count() {
        return starts.length + 1;
    }

    public JavaRDD<RowBlock> shuffle(Input input, TaskLimits limits) {
        if (count() == 1 && input.rows().count() == 1) {
            return input.rows().blocks();
        }
        List<Type> types = input.rows.types();
        Ordering keys = input.keys;
        return Shuffle.of(input.rows().blocks(), count(), (sender, blocks) -> {
            KeyEncoder encoder = new KeyEncoder(Schema.unnamed(types), keys, keyTypes);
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
