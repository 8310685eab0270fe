package dev.tributary.runtime.spill;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.runtime.MemoryBudget;
import dev.tributary.runtime.Resources;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue of batches that never fills: it moves them to disk when the memory budget is short. Only the driver's thread
 * may call it, and its owner closes it.
 */
public final class Spool implements AutoCloseable {
    private final List<Type> types;
    private final Resources resources;
    private final MemoryBudget.Reservation reservation;
    /** The older batches. */
    private final Deque<SpillFile.Extent> onDisk = new ArrayDeque<>();

    private final Deque<Held> inMemory = new ArrayDeque<>();
    private @Nullable SpillFile file;
    private @Nullable RowLayout layout;

    private record Held(Batch batch, long bytes) {}

    /** {@code types} are those of the columns of every batch. */
    public Spool(List<Type> types, Resources resources) {
        this.types = types;
        this.resources = resources;
        reservation = resources.memory().spillable(this::spill);
    }

    /** The number of batches. */
    public int size() {
        return onDisk.size() + inMemory.size();
    }

    /** Reserves memory for the batch, which may spill any holder. */
    public void add(Batch batch) {
        long bytes = batch.retainedBytes();
        reservation.reserve(bytes);
        inMemory.add(new Held(batch, bytes));
    }

    /** Takes the oldest batch; null if there is none. */
    public @Nullable Batch poll() {
        if (!onDisk.isEmpty()) {
            Batch batch = load(onDisk.remove());
            if (onDisk.isEmpty()) {
                closeFile();
            }
            return batch;
        }
        Held held = inMemory.poll();
        if (held == null) {
            return null;
        }
        reservation.release(held.bytes);
        return held.batch;
    }

    /** Moves the first batch to the end, and returns it: a way to read the spool over and over. */
    public Batch rotate() {
        if (onDisk.isEmpty()) {
            inMemory.add(inMemory.remove());
            return inMemory.getLast().batch;
        }
        spill();
        onDisk.add(onDisk.remove());
        return load(onDisk.getLast());
    }

    private Batch load(SpillFile.Extent extent) {
        return requireNonNull(layout).unpack(requireNonNull(file).load(extent));
    }

    /** Adds a batch without reserving, as a holder must while it is being spilled. */
    public void addToDisk(Batch batch) {
        inMemory.add(new Held(batch, 0));
        spill();
    }

    private void spill() {
        if (file == null) {
            file = new SpillFile(resources);
        }
        while (!inMemory.isEmpty()) {
            Batch batch = inMemory.remove().batch;
            layout = layout == null ? RowLayout.like(batch, types) : layout;
            onDisk.add(file.append(layout.pack(batch)));
        }
        reservation.releaseAll();
    }

    private void closeFile() {
        if (file != null) {
            file.close();
            file = null;
        }
    }

    @Override
    public void close() {
        inMemory.clear();
        onDisk.clear();
        reservation.close();
        closeFile();
    }
}
