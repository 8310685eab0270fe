package dev.tributary.component.lookup;

import dev.tributary.data.Batch;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;

/**
 * The answers to one batch of questions, still in their table's pages. They are copied out, so that no later component
 * keeps the table alive, and in pieces, since thousands of rows may all match one huge answer.
 */
final class FoundAnswers {
    private final RowLayout layout;
    private final byte[][] pages;
    private final long[] addresses;
    private int copied;

    FoundAnswers(RowLayout layout, byte[][] pages, long[] addresses) {
        this.layout = layout;
        this.pages = pages;
        this.addresses = addresses;
    }

    /** The number of questions whose answers have been taken. */
    int taken() {
        return copied;
    }

    boolean hasMore() {
        return copied < addresses.length;
    }

    /** The next answers: at least one, and otherwise no more than fit in {@code mostBytes}. */
    Batch next(long mostBytes) {
        int[] lengths = new int[addresses.length - copied];
        int count = 0;
        int total = 0;
        while (count < lengths.length && total < mostBytes) {
            long address = addresses[copied + count];
            lengths[count] = layout.rowLength(pages[(int) (address >>> 32)], (int) address);
            total += lengths[count++];
        }
        RowBlock block = RowBlock.allocate(total, count);
        copy(lengths, count, block.bytes());
        copied += count;
        return layout.unpack(block);
    }

    private void copy(int[] lengths, int count, byte[] out) {
        for (int row = 0, at = 0; row < count; at += lengths[row++]) {
            long address = addresses[copied + row];
            System.arraycopy(pages[(int) (address >>> 32)], (int) address, out, at, lengths[row]);
        }
    }
}
