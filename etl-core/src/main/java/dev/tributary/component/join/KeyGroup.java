package dev.tributary.component.join;

import dev.tributary.data.Batch;
import dev.tributary.data.StoredForm;
import dev.tributary.data.Vector;
import dev.tributary.data.key.Keys;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.spill.Spool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The right side's rows for one key, when they reach past the end of a batch. There may be more than memory holds. */
final class KeyGroup implements AutoCloseable {
    private final Vector key;
    private final StoredForm form;
    private final Spool pieces;
    private final List<Batch> slices = new ArrayList<>();
    private long slicedBytes;
    private int piecesRead;

    /** An empty group for the key of the right's current row. */
    KeyGroup(JoinSide right, Resources resources) {
        key = right.keys.slice(right.row, right.row + 1);
        form = new StoredForm(right.types(), right.batch.slice(right.row, right.row + 1));
        pieces = new Spool(form.storedTypes(), resources);
    }

    /** Takes every row with this key from {@code right}. */
    void collect(JoinSide right, boolean keepRows, Limits limits) {
        while (right.load() && matches(right)) {
            int end = Keys.endOfEqual(right.keys, right.row, key, 0);
            if (keepRows) {
                keep(form.store(right.batch.slice(right.row, end)), limits.batchBytes());
            }
            right.row = end;
        }
        endPiece();
    }

    /** Small slices are put together, so that pieces are worth emitting. */
    private void keep(Batch slice, int pieceBytes) {
        if (slice.valueBytes() >= pieceBytes / 2) {
            endPiece();
            pieces.add(slice);
            return;
        }
        // A copy, since a slice would keep all of its batch alive.
        slices.add(Batch.concat(List.of(slice)));
        slicedBytes += slice.valueBytes();
        if (slicedBytes >= pieceBytes) {
            endPiece();
        }
    }

    private void endPiece() {
        if (!slices.isEmpty()) {
            pieces.add(slices.size() == 1 ? slices.get(0) : Batch.concat(slices));
        }
        slices.clear();
        slicedBytes = 0;
    }

    boolean matches(JoinSide side) {
        return Keys.compare(side.keys, side.row, key, 0) == 0;
    }

    /** Whether one piece is the whole group. */
    boolean isSmall() {
        return pieces.size() <= 1;
    }

    /** The pieces in order, and then from the first again; null if the rows were not kept. */
    @Nullable
    Batch nextPiece() {
        if (pieces.size() == 0) {
            return null;
        }
        piecesRead = (piecesRead + 1) % pieces.size();
        return form.restore(pieces.rotate());
    }

    /** Whether the piece last given was the group's last. */
    boolean isAtEnd() {
        return piecesRead == 0;
    }

    @Override
    public void close() {
        pieces.close();
    }
}
