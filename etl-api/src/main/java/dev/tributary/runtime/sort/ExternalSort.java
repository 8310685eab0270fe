package dev.tributary.runtime.sort;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.runtime.MemoryBudget;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.spill.RowLayout;
import dev.tributary.runtime.spill.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of any number of rows within the memory budget.
 *
 * <p>Rows are packed into pages with their keys. When the budget asks, the pages are sorted and written as a run. At
 * the end the last pages are sorted in memory and merged with those runs as they are read; they can still be spilled
 * halfway through. If there are too many runs to read at once, some are merged on disk first.
 *
 * <p>Only the driver's thread may call it: {@link #add} for every batch, {@link #next} until that gives null, and
 * {@link #close}, which may come at any time.
 */
public final class ExternalSort implements AutoCloseable {

    private static final int MOST_RUNS_IN_A_MERGE = 512;

    private final List<Type> keyedTypes;
    private final Resources resources;
    private final MemoryBudget.Reservation held;
    private final MemoryBudget.Reservation merging;
    private final Slabs slabs;
    private final WorkAhead<RowPage> packing;
    private final WorkAhead<Batch> unpacking;
    private final RowPages pages = new RowPages();

    /** Chosen to suit the first rows. */
    private @Nullable RowLayout layout;

    private List<SortedRun> spilled = new ArrayList<>();

    private int largestPage;
    private @Nullable SpillFile file;
    private @Nullable SortedRun lastRun;
    private @Nullable MergedRun merge;
    private boolean reading;

    /** {@code types} are those of the rows, without their key. */
    public ExternalSort(List<Type> types, Resources resources) {
        keyedTypes = Stream.concat(Stream.of(Type.BINARY), types.stream()).toList();
        this.resources = resources;
        slabs = new Slabs(resources.limits());
        held = resources.memory().spillable(this::spill);
        merging = resources.memory().fixed();
        packing = resources.workAhead();
        unpacking = resources.workAhead();
    }

    /** Takes at least one row, with a key of at least one column. {@code keys} is run on a worker, and gives what a {@link KeyEncoder} does. */
    public void add(Batch rows, Supplier<Vector> keys) {
        if (layout == null) {
            layout = RowLayout.like(new Batch(rows.size(), Vector.allNull(rows.size())).plus(rows), keyedTypes);
        }
        packing.submit(
                rows.valueBytes(),
                () -> RowPage.pack(new Batch(rows.size(), keys.get()).plus(rows), layout(), slabs),
                this::hold);
    }

    /** The next sorted rows, with the key before their own columns; null at the end. No more may be added. */
    public @Nullable Batch next() {
        if (!reading) {
            startReading();
        }
        while (!unpacking.isFull()) {
            SortedRun.Loader loader = merge != null ? merge.next() : nextOfLastRun();
            if (loader == null) {
                break;
            }
            unpacking.submit(
                    loader.length(), () -> layout().unpack(loader.block().get()));
        }
        if (unpacking.isEmpty()) {
            close();
            return null;
        }
        return unpacking.take();
    }

    private void hold(RowPage page) {
        if (pages.isFull()) {
            spill();
        }
        held.reserve(page.memory());
        pages.add(page);

        largestPage = Math.max(largestPage, page.length());
    }

    private void spill() {
        if (file == null) {
            file = new SpillFile(resources);
        }
        if (lastRun != null) {
            unpacking.settle();
            if (merge != null) {
                merge.settle();
            }
            lastRun = new SpilledRun(lastRun, file, resources);
        } else {
            spilled.add(new SpilledRun(pages.sort(layout(), resources), file, resources));
        }
        held.releaseAll();
    }

    private void startReading() {
        packing.drain(this::hold);
        slabs.release();
        reading = true;
        if (!spilled.isEmpty()) {
            long perRun = (long) MergedRun.BLOCKS_PER_RUN
                    * Math.max(largestPage, resources.limits().batchBytes());
            int fanIn = (int) Math.max(
                    2, Math.min(MOST_RUNS_IN_A_MERGE, resources.limits().memory() / 4 / perRun));
            merging.reserve(perRun * Math.min(fanIn, spilled.size() + 1));
            while (spilled.size() > fanIn * fanIn) {
                mergeOnDisk(fanIn);
            }
            mergeTheExcess(fanIn);
        }
        lastRun = pages.isEmpty() ? null : pages.sort(layout(), resources);
        if (!spilled.isEmpty()) {
            spilled.add(this::nextOfLastRun);
            merge = new MergedRun(spilled, pages.shared(), layout(), resources);
        }
    }

    private SortedRun.@Nullable Loader nextOfLastRun() {
        return lastRun == null ? null : lastRun.next();
    }

    /** Merges no more runs than it takes to leave {@code fanIn}, and none of them twice. */
    private void mergeTheExcess(int fanIn) {
        for (int at = 0; spilled.size() > fanIn; at++) {
            List<SortedRun> group = spilled.subList(at, at + Math.min(fanIn, spilled.size() - fanIn + 1));
            SortedRun longer = mergeToFile(group);
            group.clear();
            spilled.add(at, longer);
        }
    }

    /** One pass into a new file, so that the disk holds the rows at most twice. */
    private void mergeOnDisk(int fanIn) {
        SpillFile old = requireNonNull(file);
        try (old) {
            file = new SpillFile(resources);
            List<SortedRun> longer = new ArrayList<>();
            for (int from = 0; from < spilled.size(); from += fanIn) {
                longer.add(mergeToFile(spilled.subList(from, Math.min(spilled.size(), from + fanIn))));
            }
            spilled = longer;
        }
    }

    private SortedRun mergeToFile(List<SortedRun> runs) {
        try (MergedRun merged = new MergedRun(runs, pages.shared(), layout(), resources)) {
            return new SpilledRun(merged, requireNonNull(file), resources);
        }
    }

    private RowLayout layout() {
        return requireNonNull(layout);
    }

    /** Releases the memory and the spill file. It may be called again. */
    @Override
    public void close() {
        packing.close();
        unpacking.close();
        if (merge != null) {
            merge.close();
            merge = null;
        }
        slabs.release();
        pages.clear();

        spilled.clear();
        lastRun = null;
        held.close();
        merging.close();
        if (file != null) {
            file.close();
        }
    }
}
