package dev.tributary.state.cursor;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.spill.Spool;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of this run that the next one will read again: those within the lag, and those with no cursor value. They are
 * held as they are until the end, since in a first load most are soon left behind, and need never be hashed.
 */
final class LagWindow implements AutoCloseable {
    private final List<Type> types;
    private final Resources resources;
    private final Spool unplaced;

    /** Each batch has its cursor values as one more column. */
    private @Nullable Spool placed;

    private final Deque<BigDecimal> highestOfEach = new ArrayDeque<>();

    LagWindow(List<Type> types, Resources resources) {
        this.types = types;
        this.resources = resources;
        unplaced = new Spool(types, resources);
    }

    /** Takes the rows that are not below {@code from}, and lets go of older ones that are. */
    void add(Batch rows, Places places, @Nullable BigDecimal from) {
        if (places.values().mayHaveNulls()) {
            hold(rows, places.values()::isNull, unplaced);
        }
        IntPredicate isBelow = places.below(from);
        IntPredicate stays = row -> !places.values().isNull(row) && !isBelow.test(row);
        BigDecimal highest = places.highest(stays);
        if (highest == null) {
            return;
        }
        if (placed == null) {
            placed = new Spool(
                    Stream.concat(types.stream(), Stream.of(places.type())).toList(), resources);
        }
        while (from != null
                && !highestOfEach.isEmpty()
                && highestOfEach.element().compareTo(from) < 0) {
            highestOfEach.remove();
            placed.poll();
        }
        hold(rows.plus(new Batch(rows.size(), places.values())), stays, placed);
        highestOfEach.add(highest);
    }

    /** A few rows are copied, or they would keep all the text of their batch alive. */
    private static void hold(Batch rows, IntPredicate wanted, Spool spool) {
        Batch picked = rows.filter(wanted);
        if (picked.size() > 0) {
            spool.add(picked.size() < rows.size() / 2 ? Batch.concat(List.of(picked)) : picked);
        }
    }

    /** Lets go of every row that is below the watermark's last word. */
    void trim(Watermark mark) {
        for (int left = placed == null ? 0 : placed.size(); left > 0; left--) {
            Batch rows = requireNonNull(requireNonNull(placed).poll());
            IntPredicate isBelow = new Places(mark.type(), rows.column(types.size())).below(mark.from());
            hold(rows.select(0, types.size()), isBelow.negate(), unplaced);
        }
    }

    /** After {@link #trim}, all the rows. They can be gone through again once they have been to the end. */
    Iterable<Batch> batches() {
        return () -> Stream.generate(unplaced::rotate).limit(unplaced.size()).iterator();
    }

    @Override
    public void close() {
        unplaced.close();
        if (placed != null) {
            placed.close();
        }
    }
}
