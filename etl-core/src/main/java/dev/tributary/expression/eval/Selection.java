package dev.tributary.expression.eval;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a batch that an expression is evaluated for, numbered from 0. A branch is given only the rows that take it, so it
 * cannot fail any other. All selections of a batch share its faults, and a row keeps its first.
 */
final class Selection {
    private final Batch batch;
    private final int @Nullable [] selected;
    private final int size;
    private final int mostBytes;
    private final List<RowFault> faults;

    /** Abandons a batch that is to be evaluated in smaller parts. */
    static final class TooMuchText extends RuntimeException {
        TooMuchText() {
            super(null, null, false, false);
        }
    }

    Selection(Batch batch, int mostBytes) {
        this(batch, null, batch.size(), mostBytes, new ArrayList<>());
    }

    private Selection(Batch batch, int @Nullable [] selected, int size, int mostBytes, List<RowFault> faults) {
        this.batch = batch;
        this.selected = selected;
        this.size = size;
        this.mostBytes = mostBytes;
        this.faults = faults;
    }

    int size() {
        return size;
    }

    Vector column(int index) {
        return selected == null ? batch.column(index) : batch.column(index).gather(selected, size);
    }

    /** Evaluates an operand for the first {@code count} of {@code rows}, which ascend. */
    Vector evaluate(Expression operand, int[] rows, int count) {
        if (count == 0 || count == size) {
            return count == 0 ? Vector.allNull(0) : operand.evaluate(this);
        }
        int[] inBatch = new int[count];
        for (int at = 0; at < count; at++) {
            inBatch[at] = inBatch(rows[at]);
        }
        return operand.evaluate(new Selection(batch, inBatch, count, mostBytes, faults));
    }

    void fail(int row, ErrorCode code, String message) {
        faults.add(new RowFault(inBatch(row), RowFault.WHOLE_ROW, code, message, null));
    }

    void checkRoom(long bytes) {
        if (bytes > mostBytes) {
            throw new TooMuchText();
        }
    }

    /** Hands over the faults, and makes their rows NULL: a COALESCE may have given them a value since. */
    Vector report(Vector values, int column, List<RowFault> to) {
        if (faults.isEmpty()) {
            return values;
        }
        int[] rows = new int[size];
        Arrays.setAll(rows, row -> row);
        faults.sort(Comparator.comparingInt(RowFault::row));
        for (RowFault fault : faults) {
            if (rows[fault.row()] >= 0) {
                rows[fault.row()] = -1;
                to.add(new RowFault(fault.row(), column, fault.code(), fault.message(), null));
            }
        }
        return values.gather(rows, size);
    }

    private int inBatch(int row) {
        return selected == null ? row : selected[row];
    }
}
