package dev.tributary.component.compare;

import dev.tributary.component.join.JoinSide;
import dev.tributary.data.Batch;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.WorkAhead;

/**
 * Walks two inputs with unique keys side by side, and holds one batch of each. A step goes on until either runs out, and
 * a worker then compares the rows that it has paired.
 */
final class CompareOperator implements Operator {
    private static final int NEW = 0;
    private static final int CHANGED = 1;
    private static final int DELETED = 2;
    private static final int SAME = 3;

    private final OperatorContext context;
    private final JoinSide before;
    private final JoinSide after;
    private final Differences differences;
    private final WorkAhead<Differences.Sorted> comparing;

    private enum Fate {
        ALONE,
        PAIRED
    }

    CompareOperator(OperatorContext context, JoinSide before, JoinSide after, Differences differences) {
        this.context = context;
        this.before = before;
        this.after = after;
        this.differences = differences;
        comparing = context.resources().workAhead();
    }

    @Override
    public boolean advance() {
        boolean hasOld = before.load();
        boolean hasNew = after.load();
        if (!hasOld && !hasNew) {
            comparing.drain(this::emit);
            return false;
        }
        Batch oldRows = before.batch();
        Batch newRows = after.batch();
        Fate[] oldFates = new Fate[oldRows.size()];
        Fate[] newFates = new Fate[newRows.size()];
        walk(hasOld, hasNew, oldFates, newFates);
        context.emit(DELETED, having(Fate.ALONE, oldRows, oldFates));
        context.emit(NEW, having(Fate.ALONE, newRows, newFates));
        comparing.submit(
                newRows.valueBytes(),
                () -> differences.sort(having(Fate.PAIRED, oldRows, oldFates), having(Fate.PAIRED, newRows, newFates)),
                this::emit);
        return true;
    }

    private void walk(boolean hasOld, boolean hasNew, Fate[] oldFates, Fate[] newFates) {
        while (before.hasRow() == hasOld && after.hasRow() == hasNew) {
            int order = !hasNew ? -1 : !hasOld ? 1 : before.compareKeys(after);
            Fate fate = order == 0 ? Fate.PAIRED : Fate.ALONE;
            if (order <= 0) {
                oldFates[before.takeRow()] = fate;
            }
            if (order >= 0) {
                newFates[after.takeRow()] = fate;
            }
        }
    }

    private static Batch having(Fate fate, Batch rows, Fate[] fates) {
        return rows.filter(row -> fates[row] == fate);
    }

    private void emit(Differences.Sorted matches) {
        context.emit(CHANGED, matches.changed());
        context.emit(SAME, matches.same());
    }

    @Override
    public void close() {
        comparing.close();
    }
}
