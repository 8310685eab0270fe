package dev.tributary.component.aggregate.fold;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.KeyEncoder;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.runtime.MemoryBudget;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.sort.ExternalSort;
import dev.tributary.runtime.spill.RowLayout;
import dev.tributary.runtime.spill.SpillFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Folds rows in a table. Whenever the table has had its share of the memory, and at the end, its partial totals
 * go to a sort, and those of one key are merged as they come out. The sort is stable, so a group's first row stays
 * first. A table that has every group and knows their order needs no sort.
 */
final class TableFold implements Lane {
    /** The table's arrays are copied to grow, and the sort needs room to take them over. */
    private static final int SHARE_OF_THE_BUDGET = 3;

    private static final long LARGEST_TABLE = 1L << 30;

    private final Grouping grouping;
    private final Resources resources;
    private final KeyEncoder encoder;
    private final RowLayout layout;
    private final ExternalSort sort;
    private final int[] afterKey;
    private final MemoryBudget.Reservation reservation;
    private final OrderedFold merge;
    private final Bypass bypass;

    /** Partial totals that had to leave memory at a time when the sort could not reserve room for them. */
    private final Deque<SpillFile.Extent> parked = new ArrayDeque<>();

    private @Nullable SpillFile file;
    private GroupTable table;
    private long reserved;
    private int groupsTaken;
    private boolean reading;
    private boolean ended;

    TableFold(Grouping grouping, Resources resources) {
        this.grouping = grouping;
        this.resources = resources;
        encoder = grouping.encoder();
        table = DenseTable.suits(grouping) ? new DenseTable(grouping) : new HashTable(grouping);
        List<Type> types = table.groups.partialTypes();
        layout = new RowLayout(types);
        sort = new ExternalSort(types, resources);
        afterKey = IntStream.rangeClosed(1, types.size()).toArray();
        reservation = resources.memory().spillable(this::park);
        merge = new OrderedFold(grouping, true);
        bypass = new Bypass(resources.limits().batchRows());
    }

    @Override
    public void add(Batch rows, Vector keys) {
        if (bypass.takes(rows.size())) {
            sort.add(Groups.partialsOfEach(grouping, rows), () -> keys);
            return;
        }
        if (table.bytesWith(rows) > Math.min(LARGEST_TABLE, resources.limits().memory() / SHARE_OF_THE_BUDGET)) {
            sortPartials();
        }
        long more = Math.max(0, table.bytesWith(rows) - reserved);
        reservation.reserve(more);
        reserved += more;
        table.add(rows, keys);
        if (table instanceof HashTable && bypass.opensAfter(rows.size(), table.groups.size())) {
            sortPartials();
        }
    }

    @Override
    public @Nullable Batch next() {
        if (table instanceof DenseTable && groupsTaken < table.groups.size()) {
            return take(table.groups::results);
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
        return keyed == null ? merge.finish() : merge.add(keyed.select(afterKey), keyed.column(0));
    }

    /** The sort reserves as it goes, so the rest of the table may be parked halfway through. */
    private void sortPartials() {
        while (!parked.isEmpty() || groupsTaken < table.groups.size()) {
            Batch partials = parked.isEmpty()
                    ? take(table.groups::partials)
                    : layout.unpack(requireNonNull(file).load(parked.remove()));
            sort.add(partials, () -> encoder.encode(partials));
        }
        closeFile();
        emptyTable();
    }

    private void park() {
        while (groupsTaken < table.groups.size()) {
            if (file == null) {
                file = new SpillFile(resources);
            }
            parked.add(file.append(layout.pack(take(table.groups::partials))));
        }
        emptyTable();
    }

    private Batch take(Function<int[], Batch> reader) {
        int count =
                Math.min(table.groups.size() - groupsTaken, resources.limits().batchRows());
        Batch taken = reader.apply(table.groupsAt(groupsTaken, groupsTaken + count));
        while (count > 1 && taken.valueBytes() > resources.limits().batchBytes()) {
            count /= 2;
            taken = taken.slice(0, count);
        }
        groupsTaken += count;
        return taken;
    }

    /** Only the first table may be dense, so one that is has every group. */
    private void emptyTable() {
        table = new HashTable(grouping);
        bypass.tableWasEmptied();
        groupsTaken = 0;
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
        emptyTable();
        sort.close();
        reservation.close();
        closeFile();
    }
}
