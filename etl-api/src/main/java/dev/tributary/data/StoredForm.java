package dev.tributary.data;

import dev.tributary.spec.Internal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the batches of a stream into ones with a single column for each {@link RawFields}, to be stored, and back.
 * Their {@link Origins} become columns too. The raw fields and the origins are those of a sample, and other batches are made
 * to fit. Safe for any thread.
 */
@Internal
public final class StoredForm {
    private final List<Part> parts = new ArrayList<>();
    private final List<Type> storedTypes = new ArrayList<>();
    private final Origins origins;

    /** The columns behind one stored column: those of raw fields of this kind, or a single plain one. */
    private record Part(int from, int to, @Nullable RawFields kind) {}

    public StoredForm(List<Type> types, Batch sample) {
        for (int from = 0, to; from < types.size(); from = to) {
            RawFields raw = sample.rawFieldsAt(from, types, any -> true);
            to = from + (raw == null ? 1 : raw.width());
            parts.add(new Part(from, to, raw == null ? null : raw.with(Vector.allNull(0))));
            storedTypes.add(raw == null ? types.get(from) : Type.BINARY);
        }
        origins = sample.origins().pick(marks -> Vector.allNull(0));
        storedTypes.addAll(Collections.nCopies(origins.width(), Type.INT64));
    }

    /** Whether storing changes a batch at all. */
    public boolean isNeeded() {
        return origins.width() > 0 || parts.stream().anyMatch(part -> part.kind != null);
    }

    public List<Type> storedTypes() {
        return storedTypes;
    }

    public Batch store(Batch rows) {
        Vector[] stored = new Vector[storedTypes.size()];
        for (int at = 0; at < origins.width(); at++) {
            stored[parts.size() + at] = rows.origins().marks(at, rows.size());
        }
        for (int at = 0; at < parts.size(); at++) {
            Part part = parts.get(at);
            stored[at] = part.kind == null ? rows.column(part.from) : part.kind.rowsOf(rows.select(part.from, part.to));
        }
        return new Batch(rows.size(), stored);
    }

    public Batch restore(Batch stored) {
        Batch[] restored = new Batch[parts.size()];
        for (int at = 0; at < restored.length; at++) {
            RawFields kind = parts.get(at).kind;
            restored[at] = kind == null ? stored.select(at, at + 1) : Batch.of(kind.with(stored.column(at)));
        }
        Vector[] marks = new Vector[origins.width()];
        for (int at = 0; at < marks.length; at++) {
            marks[at] = stored.column(restored.length + at);
        }
        return Batch.sideBySide(stored.size(), restored).with(origins.with(marks));
    }
}
