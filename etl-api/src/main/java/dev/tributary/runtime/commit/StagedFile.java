package dev.tributary.runtime.commit;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.storage.FileStatus;
import dev.tributary.storage.StoredFile;
import dev.tributary.storage.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * An output file in any storage, which appears whole at the commit or not at all. A {@link Transaction} opens it. It is for
 * one thread at a time, and what cannot be written causes a {@link RunFailure} that names it.
 */
public final class StagedFile implements Resource {
    final StagedTarget target;
    private final @Nullable LongTransaction outer;
    /** What an earlier data flow of the same long transaction wrote. */
    private final StagedTarget.@Nullable Version earlier;

    private final Upload upload;
    private StoredFile readable;
    private boolean isHandedOn;
    private Predicate<StoredFile> hasRows = old -> old.status().size() > 0;

    /** Whether the new file is made from the old one. */
    public enum Mode {
        REPLACE,
        /** Runs take turns, and the commit fails if something else changed the old file meanwhile. */
        REVISE
    }

    /** Begins what is to take the place of a target, whose folder exists. */
    public interface Opener {
        Upload open(StoredFile target) throws IOException;
    }

    StagedFile(StoredFile file, Mode mode, Opener opener, @Nullable LongTransaction outer) {
        this.outer = outer;
        target = outer == null ? new StagedTarget(file) : outer.targetFor(file);
        earlier = target.latest();
        readable = target.file;
        try {
            upload = target.begin(mode, opener);
        } catch (IOException failure) {
            throw cannotWrite(failure);
        }
    }

    /** The file that this one revises, which need not exist. */
    public StoredFile previous() {
        return earlier == null ? target.file : earlier.readable();
    }

    /** Begins with all the bytes of the {@link #previous} file. */
    public void keepPrevious() throws IOException {
        try (InputStream rest = previous().open(upload.reuse(earlier == null ? null : earlier.upload()))) {
            IOUtils.copy(rest, asStream(), 1 << 16);
        }
    }

    /** Writes all of another file, of which it is then a copy, as {@link Upload#copyAttributes} describes. */
    public void copy(StoredFile original, boolean withTime) {
        FileStatus before = original.status();
        upload.copyAttributes(original, withTime);
        try (InputStream bytes = original.open()) {
            original.requireSteady(before, IOUtils.copy(bytes, asStream(), 1 << 18));
        } catch (IOException failure) {
            throw original.cannotRead(failure);
        }
    }

    public void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    public void write(byte[] bytes, int from, int count) {
        try {
            upload.write(bytes, from, count);
        } catch (IOException failure) {
            throw cannotWrite(failure);
        }
    }

    /** The same as {@link #write}, for libraries. Closing the stream does nothing. */
    public OutputStream asStream() {
        return new OutputStream() {
            @Override
            public void write(int value) {
                StagedFile.this.write(new byte[] {(byte) value});
            }

            @Override
            public void write(byte[] bytes, int from, int length) {
                StagedFile.this.write(bytes, from, length);
            }
        };
    }

    @Override
    public Turn turn() {
        return Turn.FILE;
    }

    @Override
    public String describe() {
        return target.describe();
    }

    /** Says how to tell whether the old file, if there is one, has rows. By default any bytes are. */
    public void findsRowsBy(Predicate<StoredFile> test) {
        hasRows = test;
    }

    @Override
    public List<Target> targets() {
        return List.of(new Target(
                target.file.identity(), describe(), previous().status().exists() && hasRows.test(previous())));
    }

    @Override
    public void prepare() {
        try {
            if (outer == null) {
                target.prepare();
            } else {
                readable = target.file.at(upload.pause());
            }
        } catch (IOException failure) {
            throw cannotWrite(failure);
        }
    }

    @Override
    public void commit() {
        if (outer == null) {
            target.commit();
        } else {
            target.hold(readable, outer.depth());
            isHandedOn = true;
        }
    }

    @Override
    public void close() {
        if (!isHandedOn) {
            isHandedOn = true;
            target.drop();
        }
    }

    private RunFailure cannotWrite(IOException failure) {
        return RunFailure.cannot("write " + target.file, failure);
    }
}
