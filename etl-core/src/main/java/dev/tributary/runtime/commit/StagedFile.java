package dev.tributary.runtime.commit;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.RunFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** An output file. It is written beside its target, forced to disk, and renamed into place at the commit. */
public final class StagedFile implements Resource {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final long FLUSH_EVERY = 32 << 20;

    private final String shown;
    private final Path target;
    private final Deque<Path> createdFolders = new ArrayDeque<>();
    private final @Nullable LongTransaction outer;
    private final @Nullable String basis;
    private CompletableFuture<Void> flush = CompletableFuture.completedFuture(null);
    private @Nullable Path model;
    private TemporarySibling sibling;
    /** While it is written: the version that an earlier data flow of the same long transaction wrote. */
    private @Nullable StagedFile earlier;

    private Stage stage;
    private long length;
    private long unflushed;

    private enum Stage {
        /** Its data flow will hand it to the long transaction. */
        INSIDE,
        HELD,
        /** Its next commit puts it in place. */
        FREE,
        COMMITTED
    }

    /** Whether the new file is made from the old one. */
    public enum Mode {
        REPLACE,
        /** Runs take turns, and the commit fails if something else changed the old file meanwhile. */
        REVISE
    }

    private StagedFile(Path path, String shown, Mode mode, @Nullable LongTransaction outer) throws IOException {
        this.shown = shown;
        this.outer = outer;
        stage = outer == null ? Stage.FREE : Stage.INSIDE;
        target = identity(path.toAbsolutePath());
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new IOException("it is a folder or a device. Give the path of a file");
        }
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new AccessDeniedException(shown);
        }
        for (Path folder = target.getParent(); folder != null && !Files.exists(folder); folder = folder.getParent()) {
            createdFolders.add(folder);
        }
        if (!createdFolders.isEmpty()) {
            Files.createDirectories(createdFolders.getFirst());
        }
        earlier = outer == null ? null : outer.files().latest(target);
        if (earlier == null) {
            sibling = takeTurn(target, mode);
            basis = mode == Mode.REVISE ? fingerprint(target) : null;
        } else {
            createdFolders.addAll(earlier.createdFolders);
            sibling = TemporarySibling.create(target);
            basis = mode == Mode.REVISE ? earlier.basis : null;
        }
    }

    /** {@code shown} is the path as messages give it. */
    public static StagedFile open(Path path, String shown, Mode mode) {
        return open(path, shown, mode, null);
    }

    static StagedFile open(Path path, String shown, Mode mode, @Nullable LongTransaction outer) {
        try {
            return new StagedFile(path, shown, mode, outer);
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

    /** Two runs that each see the other's file both step back, for random times. */
    private static TemporarySibling takeTurn(Path target, Mode mode) throws IOException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            TemporarySibling sibling = TemporarySibling.create(target);
            if (!sibling.sweepAndFindRival(target) || mode == Mode.REPLACE) {
                return sibling;
            }
            sibling.delete();
            if (Instant.now().isAfter(deadline)) {
                throw new IOException("another run is writing it. Run again when that has ended");
            }
            try {
                Thread.sleep(ThreadLocalRandom.current().nextLong(20, 200));
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
                throw new IOException("the run was cancelled", interrupt);
            }
        }
    }

    private static String fingerprint(Path file) throws IOException {
        if (!Files.exists(file)) {
            return "absent";
        }
        BasicFileAttributes state = Files.readAttributes(file, BasicFileAttributes.class);
        return state.fileKey() + " " + state.size() + " " + state.lastModifiedTime();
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
            try (InputStream old = Files.newInputStream(target)) {
                org.apache.commons.io.IOUtils.copy(old, asStream(), 1 << 16);
            }
        } else {
            sibling.delete();
            sibling = earlier.sibling;
            length = earlier.length;
            sibling.lockAgain();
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
        if (stage == Stage.INSIDE) {
            return;
        }
        try {
            force();
            if (Files.size(sibling.path()) != length) {
                throw new IOException("its temporary file was damaged during the run. Run again");
            }
            if (basis != null && !basis.equals(fingerprint(target))) {
                throw new IOException("something else changed it during the run, and that would be lost. Run again");
            }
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
            Files.move(sibling.path(), target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw RunFailure.cannot("replace " + shown, failure);
        }
        stage = Stage.COMMITTED;
        try (FileChannel folder = FileChannel.open(requireNonNull(target.getParent()))) {
            folder.force(true);
        } catch (IOException unsupported) {
            // Windows cannot open a folder. The file is in place and whole either way.
        }
    }

    @Override
    public void close() {
        if (earlier != null) {
            earlier.sibling.lockAgain();
        }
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
        if (stage != Stage.COMMITTED) {
            // File.delete leaves a folder that something else has been put in.
            createdFolders.forEach(folder -> folder.toFile().delete());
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
