package dev.tributary.state.files;

import dev.tributary.storage.FileStatus;
import dev.tributary.storage.Storage;
import dev.tributary.storage.StoredFile;
import dev.tributary.storage.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a reader and its file, and sums up the very bytes that pass. So a file is fetched only once, and one
 * that takes its place meanwhile is not taken for it. If the reader starts again, the last reading counts.
 */
final class WatchedFile implements Storage {
    private final StoredFile file;
    private final long stamp;
    private @Nullable Tap tap;

    private static final class Tap extends CheckedInputStream {
        final DoubleCrc sum;
        boolean hasEnded;
        boolean isClosed;

        Tap(InputStream bytes, DoubleCrc sum) {
            super(bytes, sum);
            this.sum = sum;
        }

        @Override
        public int read() throws IOException {
            return noting(super.read());
        }

        @Override
        public int read(byte[] buffer, int from, int count) throws IOException {
            return noting(super.read(buffer, from, count));
        }

        private int noting(int result) {
            hasEnded |= result < 0;
            return result;
        }

        @Override
        public void close() throws IOException {
            isClosed = true;
            super.close();
        }
    }

    WatchedFile(StoredFile file) {
        this.file = file;
        stamp = Fingerprint.stampOf(file);
    }

    /** What the reader is to open. */
    StoredFile toRead() {
        return new StoredFile(this, file.path(), file.shown());
    }

    /** Call this after the last row, while the reader is open: it may have had no use for the last bytes. */
    Fingerprint fingerprint() {
        if (tap == null || (tap.isClosed && !tap.hasEnded)) {
            return Fingerprint.of(file, stamp);
        }
        try {
            if (!tap.hasEnded) {
                Fingerprint.drain(tap);
            }
        } catch (IOException failure) {
            throw file.cannotRead(failure);
        }
        return new Fingerprint(tap.sum.length(), tap.sum.getValue(), stamp);
    }

    @Override
    public InputStream open(String path, long offset) throws IOException {
        InputStream bytes = file.storage().open(path, offset);
        if (offset > 0 || !path.equals(file.path())) {
            return bytes;
        }
        tap = new Tap(bytes, new DoubleCrc());
        return tap;
    }

    /** The reader will jump about, so the same open file is first read through. */
    @Override
    public FileChannel openRandomAccess(String path) throws IOException {
        FileChannel channel = file.storage().openRandomAccess(path);
        try {
            if (path.equals(file.path())) {
                tap = new Tap(Channels.newInputStream(channel), new DoubleCrc());
                Fingerprint.drain(tap);
            }
            return channel.position(0);
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(channel);
            throw failure;
        }
    }

    @Override
    public FileStatus status(String path) throws IOException {
        return file.storage().status(path);
    }

    @Override
    public Map<String, FileStatus> list(String folder, Predicate<String> names, boolean foldersOnly)
            throws IOException {
        return file.storage().list(folder, names, foldersOnly);
    }

    @Override
    public String realPath(String path) {
        return file.storage().realPath(path);
    }

    @Override
    public boolean ignoresCase() {
        return file.storage().ignoresCase();
    }

    @Override
    public Upload stage(String path) throws IOException {
        return file.storage().stage(path);
    }

    @Override
    public void move(String from, String to) throws IOException {
        file.storage().move(from, to);
    }

    @Override
    public void delete(String path) throws IOException {
        file.storage().delete(path);
    }

    @Override
    public void createFolder(String path) throws IOException {
        file.storage().createFolder(path);
    }
}
