package dev.tributary.component.cache;

import dev.tributary.data.Words;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.spill.RowBlock;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A cache file that is being read. Every frame is checked before it is handed out. */
final class CacheFile implements AutoCloseable {
    private static final String REWRITE = " Write it again with a <cache-destination>.";

    private final String shown;
    private final FileChannel channel;
    private long frames;
    private long rows;

    CacheFile(Path path, String shown) {
        this.shown = shown;
        try {
            channel = FileChannel.open(path);
        } catch (IOException failure) {
            throw RunFailure.cannot("read " + shown, failure);
        }
    }

    String shown() {
        return shown;
    }

    /** Call this first. */
    CacheHeader readHeader() {
        ByteBuffer magic = ByteBuffer.allocate(CacheFormat.MAGIC.length());
        readUpTo(magic);
        if (!CacheFormat.MAGIC.startsWith(
                new String(magic.array(), 0, magic.position(), StandardCharsets.ISO_8859_1))) {
            throw failure(
                    "this is not a cache file. Name one that a <cache-destination> wrote, or use the source for its kind, such as <csv-source>.");
        }
        int version = Words.getInt(read(Integer.BYTES), 0);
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
        if (readUpTo(ByteBuffer.allocate(1))) {
            throw damaged("it goes on after its end");
        }
        return null;
    }

    RunFailure damaged(String how) {
        return failure("this cache file is damaged: " + how + "." + REWRITE);
    }

    RunFailure failure(String reason) {
        return RunFailure.data(Position.of(shown), reason);
    }

    private RowBlock readFrame() {
        byte[] headBytes = read(CacheFormat.FRAME_HEAD);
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
        fill(ByteBuffer.wrap(frame.bytes(), 0, length));
        if (CacheFormat.checksum(frame.bytes(), length) != checksum) {
            throw wrongChecksum();
        }
        return frame;
    }

    private RunFailure wrongChecksum() {
        return damaged("a checksum is wrong after " + Wording.count(rows, "row"));
    }

    private byte[] read(int length) {
        byte[] bytes = new byte[length];
        fill(ByteBuffer.wrap(bytes));
        return bytes;
    }

    private void fill(ByteBuffer bytes) {
        if (!readUpTo(bytes)) {
            throw failure(
                    "this cache file is truncated: it breaks off after " + Wording.count(rows, "row") + "." + REWRITE);
        }
    }

    /** False if the file ends before the buffer is full. */
    private boolean readUpTo(ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes) < 0) {
                    return false;
                }
            }
            return true;
        } catch (IOException failure) {
            throw RunFailure.cannot("read " + shown, failure);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException ignored) {
            // It was only read.
        }
    }
}
