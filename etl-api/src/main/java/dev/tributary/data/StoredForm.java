package dev.tributary.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the batches of a stream into ones with a single column for each {@link RawFields}, to be stored, and back.
 * Their {@link Origins} become columns too. The bundles and the lanes are those of a sample, and other batches are made
 * to fit. Safe for any thread.
 */
public final class StoredForm {
    private final List<Stretch> stretches = new ArrayList<>();
    private final List<Type> storedTypes = new ArrayList<>();
    private final Origins origins;

    /** The columns behind one stored column: those of a bundle of this kind, or a single plain one. */
    private record Stretch(int from, int to, @Nullable RawFields kind) {}

    public StoredForm(List<Type> types, Batch sample) {
        for (int from = 0, to; from < types.size(); from = to) {
            RawFields bundle = sample.bundleAt(from, types, any -> true);
            to = from + (bundle == null ? 1 : bundle.width());
            stretches.add(new Stretch(from, to, bundle == null ? null : bundle.with(Vector.allNull(0))));
            storedTypes.add(bundle == null ? types.get(from) : Type.BINARY);
        }
        origins = sample.origins().pick(lane -> Vector.allNull(0));
        storedTypes.addAll(Collections.nCopies(origins.width(), Type.INT64));
    }

    /** Whether storing changes a batch at all. */
    public boolean isNeeded() {
        return origins.width() > 0 || stretches.stream().anyMatch(stretch -> stretch.kind != null);
    }

    public List<Type> storedTypes() {
        return storedTypes;
    }

    public Batch store(Batch rows) {
        Vector[] stored = new Vector[storedTypes.size()];
        for (int lane = 0; lane < origins.width(); lane++) {
            stored[stretches.size() + lane] = rows.origins().lane(lane, rows.size());
        }
        for (int at = 0; at < stretches.size(); at++) {
            Stretch stretch = stretches.get(at);
            stored[at] = stretch.kind == null
                    ? rows.column(stretch.from)
                    : stretch.kind.rowsOf(rows.select(stretch.from, stretch.to));
        }
        return new Batch(rows.size(), stored);
    }

    public Batch restore(Batch stored) {
        Batch[] parts = new Batch[stretches.size()];
        for (int at = 0; at < parts.length; at++) {
            RawFields kind = stretches.get(at).kind;
            parts[at] = kind == null ? stored.select(at, at + 1) : Batch.of(kind.with(stored.column(at)));
        }
        Vector[] lanes = new Vector[origins.width()];
        for (int lane = 0; lane < lanes.length; lane++) {
            lanes[lane] = stored.column(parts.length + lane);
        }
        return Batch.sideBySide(stored.size(), parts).with(origins.with(lanes));
    }
}
