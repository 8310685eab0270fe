package dev.tributary.state.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.runtime.TaskThread;
import dev.tributary.storage.FileStatus;
import dev.tributary.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.zip.CheckedInputStream;

/**
 * The bytes of a file, and a way to know them again without reading them.
 *
 * @param stamp sums up the file's status just before the bytes were read, or is {@link #NO_STAMP}
 */
record Fingerprint(long size, long checksum, long stamp) {
    /** The status vouches for nothing. */
    static final long NO_STAMP = 0;

    /** The coarsest clocks of file systems tick every two seconds. */
    private static final Duration TICK = Duration.ofSeconds(3);

    /** A time further ahead than this was set by hand, and is not that of a server whose clock is fast. */
    private static final Duration SKEW = Duration.ofDays(1);

    /** Reads the whole file. */
    static Fingerprint of(StoredFile file, long stamp) {
        DoubleCrc sum = new DoubleCrc();
        try (InputStream bytes = new CheckedInputStream(file.open(), sum)) {
            drain(bytes);
        } catch (IOException failure) {
            throw file.cannotRead(failure);
        }
        return new Fingerprint(sum.length(), sum.getValue(), stamp);
    }

    static void drain(InputStream bytes) throws IOException {
        // A large buffer would be most of the cost of a small file.
        for (byte[] buffer = new byte[1 << 12]; bytes.read(buffer) >= 0; ) {
            buffer = buffer.length < 1 << 18 ? new byte[2 * buffer.length] : buffer;
            TaskThread.stopIfCancelled();
        }
    }

    /**
     * A file that was written within a tick of {@code now} could be written again with no change to its status, so it has
     * no stamp yet.
     *
     * @param now no later than the status was taken
     */
    static long stampOf(StoredFile file, FileStatus status, Instant now) {
        Instant modified = status.modified();
        if (!status.isFile() || (modified.isAfter(now.minus(TICK)) && modified.isBefore(now.plus(SKEW)))) {
            return NO_STAMP;
        }
        DoubleCrc sum = new DoubleCrc();
        sum.update(ByteBuffer.allocate(3 * Long.BYTES)
                .putLong(status.size())
                .putLong(modified.getEpochSecond())
                .putLong(modified.getNano())
                .array());
        sum.update(file.storage().version(file.path(), status).getBytes(UTF_8));
        return sum.getValue();
    }

    static long stampOf(StoredFile file) {
        Instant now = Instant.now();
        return stampOf(file, file.status(), now);
    }

    /** What {@link #parse} reads. */
    String text() {
        return size + " " + checksum + " " + stamp;
    }

    static Fingerprint parse(String text) {
        String[] numbers = text.split(" ", -1);
        return new Fingerprint(Long.parseLong(numbers[0]), Long.parseLong(numbers[1]), Long.parseLong(numbers[2]));
    }
}
