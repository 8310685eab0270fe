package dev.tributary.runtime.commit;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.RunFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** An output file. It is written beside its target, forced to disk, closed, and renamed into place at the commit. */
public final class StagedFile implements Resource {

    private static final long FLUSH_EVERY = 32 << 20;
    private static final int MOST_TRIES = 10;

    private final String shown;
    private final Path target;
    private final ParentFolders parents;
    private final @Nullable LongTransaction outer;
    private final Staging staging;
    /** The target as it was, if the new file is made from it. */
    private final @Nullable FileState basis;
    /** All the versions in a long transaction share it, and the last to go gives it up. */
    private final @Nullable WriteLock turn;

    private CompletableFuture<Void> flush = CompletableFuture.completedFuture(null);
    private @Nullable Path model;
    private TemporarySibling sibling;
    /** While it is written: the version that an earlier data flow of the same long transaction wrote. */
    private @Nullable StagedFile earlier;

    private Stage stage;
    private boolean extendsTarget;
    private long length;
    private long unflushed;

    private enum Stage {
        /** Its data flow will hand it to the long transaction. */
        INSIDE,
        HELD,
        /** Its next commit puts it in place. */
        FREE
    }

    /** Whether the new file is made from the old one. */
    public enum Mode {
        REPLACE,
        /** Runs take turns, and the commit fails if something else changed the old file meanwhile. */
        REVISE
    }

    private StagedFile(Path path, String shown, Mode mode, @Nullable LongTransaction outer, Staging staging)
            throws IOException {
        this.staging = staging;
        this.shown = shown;
        this.outer = outer;
        stage = outer == null ? Stage.FREE : Stage.INSIDE;
        target = identity(path.toAbsolutePath());
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new IOException("it is a folder or a device. Give the path of a file");
        }
        OpenFiles.requireWritable(target);
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new AccessDeniedException(shown);
        }
        earlier = outer == null ? null : outer.files().latest(target);
        parents = earlier == null ? new ParentFolders(target) : earlier.parents;
        sibling = createSibling(target, parents);
        if (earlier != null) {
            turn = earlier.turn;
            basis = mode == Mode.REVISE ? earlier.basis : null;
            return;
        }
        try {
            staging.sweep(requireNonNull(target.getParent()));
            turn = mode == Mode.REVISE ? WriteLock.take(target) : null;
        } catch (IOException | RunFailure failure) {
            sibling.delete();
            parents.removeUncommitted();
            throw failure;
        }
        basis = mode == Mode.REVISE ? FileState.of(target) : null;
    }

    /** A run that fails removes the folders that it made, perhaps just after this one has seen them. */
    private static TemporarySibling createSibling(Path target, ParentFolders parents) throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                parents.createMissing();
                return TemporarySibling.create(target);
            } catch (NoSuchFileException removed) {
                if (tries == MOST_TRIES) {
                    throw removed;
                }
            }
        }
    }

    /** {@code shown} is the path as messages give it. */
    public static StagedFile open(Path path, String shown, Mode mode) {
        return open(path, shown, mode, null, new Staging());
    }

    static StagedFile open(Path path, String shown, Mode mode, @Nullable LongTransaction outer, Staging staging) {
        try {
            return new StagedFile(path, shown, mode, outer, staging);
        } catch (IOException failure) {
            throw RunFailure.cannot("write " + shown, failure);
        }
    }

    /** One name for a file however it is reached, whether or not it exists yet. */
    public static Path identity(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException absent) {
            Path folder = file.getParent();
            return folder == null
                    ? file
                    : identity(folder).resolve(file.getFileName()).normalize();
        }
    }

    /** If the target is a new file, it gets the permissions of this one. */
    public void takePermissionsOf(Path file) {
        model = file;
    }

    /** Where to read the file that this one revises, which need not exist. */
    public Path old() {
        return earlier == null ? target : earlier.sibling.path();
    }

    /** Begins with all the bytes of the old file. One that is not in place yet is continued rather than copied. */
    public void continueOld() throws IOException {
        if (earlier == null) {
            Spare spare = staging.takeSpare(target);
            length = spare == null ? 0 : spare.become(sibling);
            extendsTarget = true;
            try (InputStream old =
                    Channels.newInputStream(Files.newByteChannel(target).position(length))) {
                IOUtils.copy(old, asStream(), 1 << 16);
            }
        } else {
            extendsTarget = earlier.extendsTarget;
            sibling.delete();
            sibling = earlier.sibling;
            length = earlier.length;
        }
    }

    public void write(byte[] bytes, int from, int count) {
        try {
            ByteBuffer rest = ByteBuffer.wrap(bytes, from, count);
            while (rest.hasRemaining()) {
                length += sibling.channel().write(rest, length);
            }
        } catch (IOException failure) {
            throw RunFailure.cannot("write " + shown, failure);
        }
        unflushed += count;
        // The disk works while the rows are still being made, which leaves little for the flush at the end.
        if (unflushed >= FLUSH_EVERY && flush.isDone()) {
            awaitFlush();
            unflushed = 0;
            flush = CompletableFuture.runAsync(this::force, work -> new Thread(work, "etl-flush").start());
        }
    }

    /** The same as {@link #write}, for libraries. Closing the stream does nothing. */
    public OutputStream asStream() {
        return new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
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
        return shown;
    }

    @Override
    public void prepare() {
        awaitFlush();
        try {
            if (stage == Stage.INSIDE) {
                sibling.closeFile();
                return;
            }
            if (!sibling.isIntact(length)) {
                throw new IOException("its temporary file was removed or damaged during the run. Run again");
            }
            force();
            sibling.closeFile();
            OpenFiles.requireFree(target);
            requireBasis();
            Permissions.settle(sibling.path(), target, model);
        } catch (IOException failure) {
            throw RunFailure.cannot("write " + shown, failure);
        }
    }

    @Override
    public void commit() {
        if (stage == Stage.INSIDE) {
            stage = Stage.HELD;
            requireNonNull(outer).files().hold(target, this, outer.depth());
            return;
        }
        try {
            requireBasis();
            if (extendsTarget) {
                staging.putAppended(sibling.path(), target);
            } else {
                OpenFiles.putInPlace(sibling.path(), target);
            }
        } catch (IOException failure) {
            throw RunFailure.cannot("replace " + shown, failure);
        }
        parents.commit();
    }

    @Override
    public void close() {
        if (stage != Stage.HELD) {
            discard(earlier);
        }
        earlier = null;
    }

    /** Ends its time in a long transaction. */
    StagedFile release() {
        stage = Stage.FREE;
        return this;
    }

    /** {@code later} takes its place, and {@code below} is the version that may still be gone back to. */
    void giveWayTo(StagedFile later, @Nullable StagedFile below) {
        if (!sharesWith(later) && !sharesWith(below)) {
            sibling.delete();
        }
    }

    private boolean sharesWith(@Nullable StagedFile other) {
        return other != null && other.sibling.equals(sibling);
    }

    /** Goes back to the version {@code below}. */
    void discard(@Nullable StagedFile below) {
        if (sharesWith(below)) {
            sibling.cutTo(requireNonNull(below).length);
            return;
        }
        sibling.delete();
        if (below == null && turn != null) {
            turn.close();
        }
        parents.removeUncommitted();
    }

    private void requireBasis() throws IOException {
        if (basis != null && !basis.equals(FileState.of(target))) {
            throw new IOException("something else changed it during the run, and that would be lost. Run again");
        }
    }

    private void force() {
        try {
            sibling.channel().force(false);
        } catch (IOException failure) {
            throw RunFailure.cannot("write " + shown, failure);
        }
    }

    private void awaitFlush() {
        try {
            flush.join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof RunFailure own ? own : failure;
        }
    }
}
