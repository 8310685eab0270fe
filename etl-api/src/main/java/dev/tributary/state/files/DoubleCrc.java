package dev.tributary.state.files;

import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * 64 bits from two CRCs that processors compute themselves, far faster than files are parsed. That is enough, since a
 * file is compared only with what its own path held before. Its values are stored, so it must never change.
 */
final class DoubleCrc implements Checksum {
    private final CRC32C high = new CRC32C();
    private final CRC32 low = new CRC32();
    private long length;

    @Override
    public void update(int value) {
        update(new byte[] {(byte) value});
    }

    @Override
    public void update(byte[] bytes, int from, int count) {
        high.update(bytes, from, count);
        low.update(bytes, from, count);
        length += count;
    }

    @Override
    public long getValue() {
        return high.getValue() << 32 | low.getValue();
    }

    long length() {
        return length;
    }

    @Override
    public void reset() {
        high.reset();
        low.reset();
        length = 0;
    }
}
