package dev.tributary.spark;

import dev.tributary.data.Batch;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import java.io.Serializable;

/** Rows as they are stored and moved: in the layout that the engine spills in. */
@SuppressWarnings("ArrayRecordComponent")
record Block(byte[] bytes, int length, int rows) implements Serializable {
    static Block of(Batch batch, RowLayout layout) {
        RowBlock packed = layout.pack(batch);
        return new Block(packed.bytes(), packed.length(), packed.rows());
    }

    Batch toBatch(RowLayout layout) {
        return layout.unpack(new RowBlock(bytes, length, rows));
    }
}
