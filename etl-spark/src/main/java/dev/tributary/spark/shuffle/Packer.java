package dev.tributary.spark.shuffle;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.zip.CRC32C;

/** Turns one part of a stream into blocks, and keeps its {@link Parts.Digest}. */
public final class Packer {
    /** With about as many ranges of keys as parts, this makes each range its size to within a tenth or so. */
    private static final int MOST_SAMPLES = 192;

    private final RowLayout layout;
    private final Set<Integer> keyColumns;
    private final CRC32C checksum = new CRC32C();
    private final Random random = new Random(0);
    private final List<Batch> sample = new ArrayList<>();
    private long stride = 1;
    private long nextSample;
    private long rows;
    private long bytes;
    private long shape;

    public Packer(List<Type> types, Set<Integer> keyColumns) {
        layout = new RowLayout(types);
        this.keyColumns = keyColumns;
    }

    public RowBlock pack(Batch batch) {
        RowBlock block = layout.pack(batch);
        checksum.update(block.bytes(), 0, block.length());
        shape = 31 * shape + block.length();
        while (!keyColumns.isEmpty() && nextSample < rows + batch.size()) {
            draw(batch, (int) (nextSample - rows));
            // Uneven steps, so that rows which repeat in a pattern are drawn fairly.
            nextSample += 1 + random.nextLong(2 * stride - 1);
        }
        rows += block.rows();
        bytes += block.length();
        return block;
    }

    private void draw(Batch batch, int row) {
        Vector[] columns = new Vector[batch.width()];
        Arrays.setAll(
                columns, at -> keyColumns.contains(at) ? batch.column(at).slice(row, row + 1) : Vector.allNull(1));
        sample.add(Batch.concat(List.of(new Batch(1, columns))));
        if (sample.size() == MOST_SAMPLES) {
            // Every second one goes.
            for (int at = 1; at <= MOST_SAMPLES / 2; at++) {
                sample.remove(at);
            }
            stride *= 2;
        }
    }

    public Parts.Digest digest() {
        return new Parts.Digest(
                rows,
                bytes,
                shape << Integer.SIZE | checksum.getValue(),
                sample.isEmpty() ? null : layout.pack(Batch.concat(sample)));
    }
}
