package dev.tributary.component.join;

import dev.tributary.component.join.JoinColumns.Pick;
import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.runtime.OperatorContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects the outcome of each row as a pair of row indexes, and then gathers the output column by column. */
final class JoinOutput {
    private static final int NO_ROW = -1;

    private final OperatorContext context;
    private final JoinType type;
    private final JoinColumns columns;
    private final int batchRows;
    private final int[] fromLeft;
    private final int[] fromRight;
    private final List<Pick> fromEither = new ArrayList<>();
    /** Where each output column is among those three, one after another. */
    private final int[] order;

    private int[] leftRows = new int[16];
    private int[] rightRows = new int[16];
    private int count;
    private long unmatchedLeft;
    private long unmatchedRight;

    JoinOutput(OperatorContext context, JoinType type, JoinColumns columns) {
        this.context = context;
        this.type = type;
        this.columns = columns;
        batchRows = context.resources().limits().batchRows();
        List<Pick> picks = columns.picks();
        fromLeft = picks.stream()
                .filter(pick -> pick.right() < 0)
                .mapToInt(Pick::left)
                .toArray();
        fromRight = picks.stream()
                .filter(pick -> pick.left() < 0)
                .mapToInt(Pick::right)
                .toArray();
        order = new int[picks.size()];
        for (int at = 0, lefts = 0, rights = 0; at < order.length; at++) {
            Pick pick = picks.get(at);
            if (pick.right() < 0) {
                order[at] = lefts++;
            } else if (pick.left() < 0) {
                order[at] = fromLeft.length + rights++;
            } else {
                order[at] = fromLeft.length + fromRight.length + fromEither.size();
                fromEither.add(pick);
            }
        }
    }

    boolean needsRightRows() {
        return type.givesPairs();
    }

    boolean isFull() {
        return count >= batchRows;
    }

    void match(int leftRow, int rightFrom, int rightTo) {
        if (type.givesPairs()) {
            for (int rightRow = rightFrom; rightRow < rightTo; rightRow++) {
                add(leftRow, rightRow);
            }
        } else if (type == JoinType.SEMI) {
            add(leftRow, NO_ROW);
        }
    }

    void leftAlone(int row) {
        unmatchedLeft++;
        if (type.keepsUnmatchedLeft()) {
            add(row, NO_ROW);
        }
    }

    void rightAlone(int row) {
        unmatchedRight++;
        if (type.keepsUnmatchedRight()) {
            add(NO_ROW, row);
        }
    }

    /** Emits what has been collected, all of which must refer to these two batches. */
    void flush(Batch left, Batch right) {
        if (count == 0) {
            return;
        }
        Batch joined = left.select(fromLeft)
                .gather(leftRows, count)
                .plus(right.select(fromRight).gather(rightRows, count));
        for (Pick pick : fromEither) {
            Vector ofLeft = left.column(pick.left()).gather(leftRows, count);
            Vector ofRight = right.column(pick.right()).gather(rightRows, count);
            joined = joined.plus(new Batch(count, columns.fromEitherSide(pick, ofLeft, ofRight)));
        }
        count = 0;
        context.emit(0, joined.select(order));
    }

    void finish() {
        context.count("left rows without a match", unmatchedLeft);
        context.count("right rows without a match", unmatchedRight);
    }

    private void add(int leftRow, int rightRow) {
        if (count == leftRows.length) {
            leftRows = Arrays.copyOf(leftRows, 2 * count);
            rightRows = Arrays.copyOf(rightRows, 2 * count);
        }
        leftRows[count] = leftRow;
        rightRows[count++] = rightRow;
    }
}
