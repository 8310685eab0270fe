package dev.tributary.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One budget for everything that holds rows. When it runs short, the largest holder spills. What cannot spill is a
 * few batches for each operator, and is let over the budget rather than failing the run. Only the driver calls it.
 */
public final class MemoryBudget {
    private final long limit;
    private final List<Reservation> reservations = new ArrayList<>();
    private long used;

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    /**
     * {@code spill} must write what its owner holds to disk and release it, without emitting or reserving. It may be
     * called whenever the owner reserves, emits or pulls, and at any time between the owner's calls.
     */
    public Reservation spillable(Runnable spill) {
        return register(new Reservation(spill));
    }

    long used() {
        return used;
    }

    public Reservation fixed() {
        return register(new Reservation(null));
    }

    private Reservation register(Reservation reservation) {
        reservations.add(reservation);
        return reservation;
    }

    private void makeRoom(long bytes) {
        while (used + bytes > limit) {
            Reservation largest = null;
            for (Reservation candidate : reservations) {
                if (candidate.spill != null && candidate.held > (largest == null ? 0 : largest.held)) {
                    largest = candidate;
                }
            }
            if (largest == null) {
                return;
            }
            requireNonNull(largest.spill).run();
            if (largest.held > 0) {
                throw new IllegalStateException("a spill left " + largest.held + " bytes reserved");
            }
        }
    }

    /** One holder's share of the budget. */
    public final class Reservation implements AutoCloseable {
        private final @Nullable Runnable spill;
        private long held;

        private Reservation(@Nullable Runnable spill) {
            this.spill = spill;
        }

        /** Call this before taking hold of the memory. It may spill any holder, the caller too. */
        public void reserve(long bytes) {
            makeRoom(bytes);
            held += bytes;
            used += bytes;
        }

        public void release(long bytes) {
            held -= bytes;
            used -= bytes;
        }

        public void releaseAll() {
            release(held);
        }

        @Override
        public void close() {
            releaseAll();
            reservations.remove(this);
        }
    }
}
