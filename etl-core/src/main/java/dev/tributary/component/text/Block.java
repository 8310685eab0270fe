package dev.tributary.component.text;

import dev.tributary.data.Words;
import java.util.List;

/** UTF-8 text that begins where a row may begin. The array's bytes past {@code length} are free for the parser's use. */
@SuppressWarnings("ArrayRecordComponent")
public record Block(byte[] bytes, int length, boolean isLast) {
    static byte[] allocate(int length) {
        return new byte[length + length / 32 + Words.PADDING];
    }

    /** A copy of the text from {@code start} on, followed by that of {@code more}. */
    Block rest(int start, List<Block> more) {
        byte[] joined =
                allocate(length - start + more.stream().mapToInt(Block::length).sum());
        int filled = length - start;
        System.arraycopy(bytes, start, joined, 0, filled);
        for (Block block : more) {
            System.arraycopy(block.bytes, 0, joined, filled, block.length);
            filled += block.length;
        }
        return new Block(joined, filled, more.isEmpty() ? isLast : more.get(more.size() - 1).isLast);
    }
}
