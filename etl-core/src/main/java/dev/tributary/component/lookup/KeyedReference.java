package dev.tributary.component.lookup;

import dev.tributary.component.lookup.Lookup.CacheMode;
import dev.tributary.component.lookup.Lookup.Duplicates;
import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.database.StoredReference;
import dev.tributary.database.StoredReference.CannotNarrow;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.MemoryBudget;
import dev.tributary.runtime.OperatorContext;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A reference that is asked only for the keys that the input has, a batch at a time. What comes back is matched by our
 * own rules, as a whole reference is. A partial cache remembers matches and misses until the budget wants the memory.
 */
final class KeyedReference implements AutoCloseable {
    private final LookupPlan plan;
    private final OperatorContext context;
    private final StoredReference stored;
    private final CacheMode mode;
    private final MemoryBudget.Reservation reservation;
    private HashIndex cache;

    KeyedReference(LookupPlan plan, OperatorContext context, StoredReference stored, CacheMode mode) {
        this.plan = plan;
        this.context = context;
        this.stored = stored;
        this.mode = mode;
        cache = new HashIndex(plan);
        reservation = context.resources().memory().spillable(this::forget);
    }

    HashIndex.Found lookUp(Batch input) throws CannotNarrow {
        if (mode == CacheMode.NONE || cache.size() > HashIndex.MOST_ENTRIES / 2) {
            forget();
        }
        // The budget may take the cache away at any moment, but this batch still needs it.
        HashIndex index = cache;
        Vector keys = plan.probeKeysOf(input);
        Set<ByteBuffer> wanted = new HashSet<>();
        Batch asking = input.filter(row -> !index.knowsKey(keys, row)
                && !plan.asksForNull(input, row)
                && wanted.add(plan.entryKeys.keyOf(keys, row)));
        if (!wanted.isEmpty()) {
            context.count("keys asked of the database", wanted.size());
            fetch(asking, wanted).forEach(entries -> reservation.reserve(index.add(entries)));
            Vector asked = plan.probeKeysOf(asking);
            Batch misses =
                    LookupPlan.misses(asked, plan.entryTypes().size()).filter(row -> !index.knowsKey(asked, row));
            if (misses.size() > 0) {
                reservation.reserve(index.add(misses));
            }
        }
        return index.find(keys);
    }

    private List<Batch> fetch(Batch asking, Set<ByteBuffer> wanted) throws CannotNarrow {
        List<Batch> entries = new ArrayList<>();
        Limits limits = context.resources().limits();
        long room = Math.max(limits.memory() / 8, 4L * limits.batchBytes());
        try (Timeline timeline = new Timeline(plan, Duplicates.FAIL, context.resources(), entries::add)) {
            stored.fetch(plan.withoutPadding(asking), rows -> {
                // The database may take more texts for equal than we do.
                Vector keys = plan.entryKeysOf(rows);
                timeline.add(rows.filter(row -> wanted.contains(plan.entryKeys.keyOf(keys, row))));
            });
            for (int counted = 0; timeline.advance(); ) {
                while (counted < entries.size()) {
                    room -= entries.get(counted++).valueBytes();
                }
                if (room < 0) {
                    throw new CannotNarrow("the rows for one batch of keys are too large to hold");
                }
            }
            if (timeline.conflictingKeys() > 0 && plan.duplicates != Duplicates.FAIL) {
                throw new CannotNarrow("a key has rows that differ, and asking for it alone may change their order");
            }
        }
        return entries;
    }

    private void forget() {
        cache = new HashIndex(plan);
        reservation.releaseAll();
    }

    @Override
    public void close() {
        forget();
        reservation.close();
    }
}
