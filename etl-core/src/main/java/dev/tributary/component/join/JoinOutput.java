package dev.tributary.component.join;

import dev.tributary.component.join.JoinColumns.Pick;
import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Widening;
import dev.tributary.runtime.OperatorContext;
import java.util.Arrays;

/** Collects the outcome of each row as a pair of row indexes, and then gathers the output column by column. */
final class JoinOutput {
    private static final int NO_ROW = -1;

    private final OperatorContext context;
    private final JoinType type;
    private final JoinColumns columns;
    private final int batchRows;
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
        Vector[] gathered = new Vector[columns.picks().size()];
        for (int index = 0; index < gathered.length; index++) {
            gathered[index] = gather(columns.picks().get(index), left, right);
        }
        Batch joined = new Batch(count, gathered);
        count = 0;
        context.emit(0, joined);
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

    private Vector gather(Pick pick, Batch left, Batch right) {
        if (pick.right() < 0) {
            return left.column(pick.left()).gather(leftRows, count);
        }
        if (pick.left() < 0) {
            return right.column(pick.right()).gather(rightRows, count);
        }
        Vector fromLeft = Widening.widen(
                left.column(pick.left()).gather(leftRows, count),
                columns.leftType(pick),
                pick.column().type());
        Vector fromRight = Widening.widen(
                right.column(pick.right()).gather(rightRows, count),
                columns.rightType(pick),
                pick.column().type());
        VectorBuilder either = new VectorBuilder(count);
        for (int row = 0; row < count; row++) {
            either.appendFrom(leftRows[row] == NO_ROW ? fromRight : fromLeft, row);
        }
        return either.build();
    }
}
