package dev.tributary.runtime.commit;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.RunFailure;
import java.io.IOException;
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
    private final TemporarySibling sibling;
    private final @Nullable String basis;
    private CompletableFuture<Void> flush = CompletableFuture.completedFuture(null);
    private @Nullable Path model;
    private long unflushed;
    private boolean committed;

    /** Whether the new file is made from the old one. */
    public enum Mode {
        REPLACE,
        /** Runs take turns, and the commit fails if something else changed the old file meanwhile. */
        REVISE
    }

    private StagedFile(Path path, String shown, Mode mode) throws IOException {
        this.shown = shown;
        target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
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
        sibling = takeTurn(target, mode);
        basis = mode == Mode.REVISE ? fingerprint(target) : null;
    }

    /** {@code shown} is the path as messages give it. */
    public static StagedFile open(Path path, String shown, Mode mode) {
        try {
            return new StagedFile(path, shown, mode);
        } catch (IOException failure) {
            throw RunFailure.cannot("write " + shown, failure);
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

    public void write(byte[] bytes, int from, int length) {
        try {
            ByteBuffer rest = ByteBuffer.wrap(bytes, from, length);
            while (rest.hasRemaining()) {
                sibling.channel().write(rest);
            }
        } catch (IOException failure) {
            throw RunFailure.cannot("write " + shown, failure);
        }
        unflushed += length;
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
        force();
        try {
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
        try {
            Files.move(sibling.path(), target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw RunFailure.cannot("replace " + shown, failure);
        }
        committed = true;
        try (FileChannel folder = FileChannel.open(requireNonNull(target.getParent()))) {
            folder.force(true);
        } catch (IOException unsupported) {
            // Windows cannot open a folder. The file is in place and whole either way.
        }
    }

    @Override
    public void close() {
        sibling.delete();
        if (!committed) {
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
