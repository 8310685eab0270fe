package dev.tributary.component.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tributary.data.Words;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A cache file that is being read. Every frame is checked before it is handed out. */
final class CacheFile implements AutoCloseable {
    private static final String REWRITE = " Write it again with a <cache-destination>.";

    final StoredFile stored;
    private final InputStream bytes;
    private long frames;
    private long rows;

    CacheFile(StoredFile stored) {
        this.stored = stored;
        bytes = stored.open();
    }

    /** Call this first. */
    CacheHeader readHeader() {
        byte[] magic = new byte[CacheFormat.MAGIC.length()];
        if (!CacheFormat.MAGIC.startsWith(new String(magic, 0, readUpTo(magic, magic.length), ISO_8859_1))) {
            throw failure(
                    "this is not a cache file. Name one that a <cache-destination> wrote, or use the source for its kind, such as <csv-source>.");
        }
        int version = Words.getInt(fill(new byte[Integer.BYTES], Integer.BYTES), 0);
        if (version != CacheFormat.VERSION) {
            throw failure("this cache file has format version " + Integer.toUnsignedString(version)
                    + ", and this release reads version " + CacheFormat.VERSION
                    + ". Use a later release, or write it again with this one.");
        }
        try {
            return CacheHeader.decode(readFrame());
        } catch (Mistake | IndexOutOfBoundsException | BufferUnderflowException senseless) {
            throw damaged("its list of columns cannot be read");
        }
    }

    /** The next frame of rows; null once the file has been found to end as it should. */
    @Nullable
    RowBlock next() {
        RowBlock frame = readFrame();
        if (frame.rows() != 0) {
            rows += frame.rows();
            return frame;
        }
        if (frame.length() != Long.BYTES || Words.get(frame.bytes(), 0) != rows) {
            throw damaged("it does not have as many rows as its end says");
        }
        if (readUpTo(new byte[1], 1) > 0) {
            throw damaged("it goes on after its end");
        }
        return null;
    }

    RunFailure damaged(String how) {
        return failure("this cache file is damaged: " + how + "." + REWRITE);
    }

    RunFailure failure(String reason) {
        return RunFailure.data(Position.of(stored.shown()), reason);
    }

    private RowBlock readFrame() {
        byte[] headBytes = fill(new byte[CacheFormat.FRAME_HEAD], CacheFormat.FRAME_HEAD);
        ByteBuffer head = CacheFormat.view(headBytes);
        int length = head.getInt();
        int frameRows = head.getInt();
        int checksum = head.getInt();
        if (head.getInt() != CacheFormat.headChecksum(headBytes, frames++)
                || length < 0
                || length > CacheFormat.LONGEST_FRAME) {
            throw wrongChecksum();
        }
        RowBlock frame = RowBlock.allocate(length, frameRows);
        if (CacheFormat.checksum(fill(frame.bytes(), length), length) != checksum) {
            throw wrongChecksum();
        }
        return frame;
    }

    private RunFailure wrongChecksum() {
        return damaged("a checksum is wrong after " + Wording.count(rows, "row"));
    }

    private byte[] fill(byte[] buffer, int length) {
        if (readUpTo(buffer, length) < length) {
            throw failure(
                    "this cache file is truncated: it breaks off after " + Wording.count(rows, "row") + "." + REWRITE);
        }
        return buffer;
    }

    private int readUpTo(byte[] buffer, int length) {
        try {
            return bytes.readNBytes(buffer, 0, length);
        } catch (IOException failure) {
            throw stored.cannotRead(failure);
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(bytes);
    }
}
