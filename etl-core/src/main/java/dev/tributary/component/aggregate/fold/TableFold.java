package dev.tributary.component.aggregate.fold;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.runtime.MemoryBudget;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.sort.ExternalSort;
import dev.tributary.runtime.spill.RowLayout;
import dev.tributary.runtime.spill.SpillFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Folds rows in tables. Whenever they have had their share of the memory, and at the end, their partial totals go to a
 * sort, and those of one key are merged as they come out. The sort is stable, so a group's first row stays first. A
 * table that has every group and knows their order needs no sort.
 */
final class TableFold implements Lane {
    /** A table's arrays are copied to grow, and the sort needs room to take them over. */
    private static final int SHARE_OF_THE_BUDGET = 3;

    private static final long LARGEST_TABLE = 1L << 30;

    private final Grouping grouping;
    private final Resources resources;
    private final KeyEncoder encoder;
    private final RowLayout layout;
    private final ExternalSort sort;
    private final MemoryBudget.Reservation reservation;
    private final OrderedFold merge;
    private final Bypass bypass;
    private final BooleanSupplier needsNoOrder;
    private final List<Keyed> waiting = new ArrayList<>();

    /** Partial totals that had to leave memory at a time when the sort could not reserve room for them. */
    private final Deque<SpillFile.Extent> parked = new ArrayDeque<>();

    private @Nullable SpillFile file;
    private Tables tables;
    private long reserved;
    private boolean hasLetGo;
    private boolean reading;
    private boolean ended;

    TableFold(Grouping grouping, Resources resources) {
        this(grouping, resources, () -> false);
    }

    /** While {@code needsNoOrder}, the groups are kept in the tables if they fit, to be read by {@link #nextPartials}. */
    TableFold(Grouping grouping, Resources resources, BooleanSupplier needsNoOrder) {
        this.needsNoOrder = needsNoOrder;
        this.grouping = grouping;
        this.resources = resources;
        encoder = grouping.encoder();
        tables = needsNoOrder.getAsBoolean() && !DenseTable.suits(grouping)
                ? Tables.shared(grouping, resources)
                : Tables.first(grouping, resources);
        List<Type> types = new Groups(grouping, new States()).partialTypes();
        layout = new RowLayout(types);
        sort = new ExternalSort(types, resources);
        reservation = resources.memory().spillable(this::park);
        merge = new OrderedFold(grouping, true);
        bypass = new Bypass(resources.limits().batchRows());
    }

    @Override
    public void add(Keyed rows) {
        waiting.add(rows);
        if (bypass.isOpen() || waiting.size() >= tables.batchesInARound()) {
            foldWaiting();
        }
    }

    /** Whether the tables have every group so far. */
    boolean isWhole() {
        return !hasLetGo;
    }

    boolean isDense() {
        return tables.isDense();
    }

    /** Call this after the last row. */
    void finish() {
        if (!waiting.isEmpty()) {
            foldWaiting();
        }
    }

    private void foldWaiting() {
        List<Keyed> round = List.copyOf(waiting);
        waiting.clear();
        boolean staysWhole = !hasLetGo && needsNoOrder.getAsBoolean();
        if (!staysWhole && (bypass.opensFor(tables) || tables.shouldBeShared())) {
            sortPartials();
        }
        if (bypass.isOpen()) {
            for (Keyed keyed : round) {
                bypass.pass(keyed.rows().size());
                sort.add(
                        Groups.partialsOfEach(grouping, keyed.rows()),
                        () -> keyed.withKeys(encoder).keys());
            }
            return;
        }
        long bytes = tables.bytesWith(round);
        if (bytes > Math.min(LARGEST_TABLE, resources.limits().memory() / SHARE_OF_THE_BUDGET)) {
            sortPartials();
            bytes = tables.bytesWith(round);
        }
        long more = Math.max(0, bytes - reserved);
        reservation.reserve(more);
        reserved += more;
        tables.add(
                tables.isDense()
                        ? round
                        : round.stream().map(keyed -> keyed.withKeys(encoder)).toList());
    }

    @Override
    public @Nullable Batch next() {
        finish();
        Batch inOrder = tables.isDense() ? tables.take(Groups::results) : null;
        if (inOrder != null) {
            return inOrder;
        }
        if (!reading) {
            reading = true;
            sortPartials();
        }
        if (ended) {
            return null;
        }
        Batch keyed = sort.next();
        ended = keyed == null;
        return keyed == null ? merge.finish() : merge.add(keyed.select(1, keyed.width()), keyed.column(0));
    }

    /** The sort reserves as it goes, so the rest of the tables may be parked halfway through. */
    private void sortPartials() {
        for (Batch next = nextPartials(); next != null; next = nextPartials()) {
            Batch partials = next;
            sort.add(partials, () -> encoder.encode(partials));
        }
        closeFile();
        emptyTables();
    }

    /** In no order, and without those that the sort has; null at the end. */
    @Nullable
    Batch nextPartials() {
        return parked.isEmpty()
                ? tables.take(Groups::partials)
                : layout.unpack(requireNonNull(file).load(parked.remove()));
    }

    private void park() {
        for (Batch partials = tables.take(Groups::partials);
                partials != null;
                partials = tables.take(Groups::partials)) {
            if (file == null) {
                file = new SpillFile(resources);
            }
            parked.add(file.append(layout.pack(partials)));
        }
        emptyTables();
    }

    /** Only the first table may be dense, so one that is has every group. */
    private void emptyTables() {
        tables.close();
        tables = Tables.shared(grouping, resources);
        hasLetGo = true;
        reserved = 0;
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
        emptyTables();
        waiting.clear();
        sort.close();
        reservation.close();
        closeFile();
    }
}
