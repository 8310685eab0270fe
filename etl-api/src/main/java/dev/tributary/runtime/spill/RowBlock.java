package dev.tributary.runtime.spill;

import dev.tributary.data.Words;
import java.io.Serializable;

/** Packed rows, one after another. The array has {@link dev.tributary.data.Words#PADDING} bytes more than {@code length}. */
@SuppressWarnings("ArrayRecordComponent")
public record RowBlock(byte[] bytes, int length, int rows) implements Serializable {
    public static RowBlock allocate(int length, int rows) {
        return new RowBlock(new byte[length + Words.PADDING], length, rows);
    }
}
