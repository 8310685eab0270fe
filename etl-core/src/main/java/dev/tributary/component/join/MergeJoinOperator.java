package dev.tributary.component.join;

import dev.tributary.data.Batch;
import dev.tributary.data.key.Keys;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Walks two sorted inputs side by side, comparing encoded keys.
 *
 * <p>Each step pairs rows of one left batch with rows of one right batch. Only when the right's rows for a matching key
 * run to the end of their batch are they collected in a {@link KeyGroup}, which can spill; the left is never held. Both
 * inputs are read to their end whatever the join type, so that every row is counted and every order claim checked.
 */
final class MergeJoinOperator implements Operator {
    private final OperatorContext context;
    private final JoinSide left;
    private final JoinSide right;
    private final JoinOutput output;
    /** The right's rows from its current one up to here have one key, and have matched. */
    private int matchedEnd;

    private @Nullable KeyGroup group;

    MergeJoinOperator(OperatorContext context, JoinSide left, JoinSide right, JoinOutput output) {
        this.context = context;
        this.left = left;
        this.right = right;
        this.output = output;
    }

    @Override
    public boolean advance() {
        boolean hasLeft = left.load();
        if (group != null) {
            pairWithGroup(group, hasLeft);
            return true;
        }
        if (!hasLeft) {
            passMatched();
        }
        boolean hasRight = right.load();
        if (!hasLeft && !hasRight) {
            output.finish();
            return false;
        }
        boolean needsGroup = hasLeft && hasRight && mergeBatches();
        if (!hasLeft || !hasRight) {
            drain();
        }
        output.flush(left.batch, right.batch);
        if (needsGroup) {
            group = new KeyGroup(right, context.resources());
            group.collect(right, output.needsRightRows(), context.resources().limits());
        }
        return true;
    }

    /** Returns true if it stopped at a matching key whose right rows may go on in the next batch. */
    private boolean mergeBatches() {
        while (left.hasRow() && right.hasRow() && !output.isFull()) {
            if (!mergeRow()) {
                return true;
            }
        }
        return false;
    }

    private boolean mergeRow() {
        int order = Keys.compare(left.keys, left.row, right.keys, right.row);
        if (order > 0) {
            if (!passMatched()) {
                output.rightAlone(right.row++);
            }
        } else if (order < 0 || left.matchesNothing()) {
            output.leftAlone(left.row++);
        } else {
            if (matchedEnd == 0) {
                int end = Keys.endOfEqual(right.keys, right.row + 1, right.keys, right.row);
                if (end == right.batch.size()) {
                    return false;
                }
                matchedEnd = end;
            }
            output.match(left.row++, right.row, matchedEnd);
        }
        return true;
    }

    private boolean passMatched() {
        if (matchedEnd == 0) {
            return false;
        }
        right.row = matchedEnd;
        matchedEnd = 0;
        return true;
    }

    /** One input has ended, so the other's rows match nothing. */
    private void drain() {
        while (left.hasRow()) {
            output.leftAlone(left.row++);
        }
        while (right.hasRow()) {
            output.rightAlone(right.row++);
        }
    }

    /** A small group pairs with many left rows in a step. A large one pairs one piece with one left row. */
    private void pairWithGroup(KeyGroup held, boolean hasLeft) {
        if (!hasLeft || !held.matches(left)) {
            close();
            return;
        }
        Batch piece = Objects.requireNonNullElse(held.nextPiece(), right.batch);
        do {
            output.match(left.row, 0, piece.size());
            left.row += held.isAtEnd() ? 1 : 0;
        } while (held.isSmall() && left.hasRow() && held.matches(left) && !output.isFull());
        output.flush(left.batch, piece);
    }

    @Override
    public void close() {
        if (group != null) {
            group.close();
            group = null;
        }
    }
}
