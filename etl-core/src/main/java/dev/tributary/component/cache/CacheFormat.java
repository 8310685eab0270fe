package dev.tributary.component.cache;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** What the writer and the reader of a cache file agree on. Files outlive releases, so a change needs a new version. */
final class CacheFormat {
    static final int VERSION = 1;

    /** The line end and the high bit show a file that was copied as text. */
    static final String MAGIC = "\u0089TRIBC\r\n";

    /** A frame begins with its length, its rows, the checksum of its body, and the checksum of those three. */
    static final int FRAME_HEAD = 4 * Integer.BYTES;

    static final int LONGEST_FRAME = 1 << 30;

    /** A frame of rows ends once it has this many bytes or rows, whatever the batches were, so equal rows give equal files. */
    static final int FRAME_BYTES = 128 << 10;

    static final int FRAME_ROWS = 4096;

    private CacheFormat() {}

    /** A view of the bytes in the file's byte order. */
    static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static int checksum(byte[] bytes, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, length);
        return (int) checksum.getValue();
    }

    /** It covers the frame's number too, which shows a frame that is lost, repeated or out of place. */
    static int headChecksum(byte[] head, long frame) {
        byte[] covered = Arrays.copyOf(head, FRAME_HEAD - Integer.BYTES + Long.BYTES);
        view(covered).putLong(FRAME_HEAD - Integer.BYTES, frame);
        return checksum(covered, covered.length);
    }
}
