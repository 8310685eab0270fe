package dev.tributary.component.compare;

import dev.tributary.component.join.JoinSide;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.WorkAhead;

/** Walks two inputs with unique keys side by side. Each step deals with one batch of each, until either runs out. */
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
        Picks deleted = new Picks(before.batch());
        Picks added = new Picks(after.batch());
        Picks oldMatches = new Picks(before.batch());
        Picks newMatches = new Picks(after.batch());
        while (before.hasRow() == hasOld && after.hasRow() == hasNew) {
            int order = !hasNew ? -1 : !hasOld ? 1 : before.compareKeys(after);
            if (order < 0) {
                deleted.add(before.takeRow());
            } else if (order > 0) {
                added.add(after.takeRow());
            } else {
                oldMatches.add(before.takeRow());
                newMatches.add(after.takeRow());
            }
        }
        context.emit(DELETED, deleted.rows());
        context.emit(NEW, added.rows());
        comparing.submit(after.batch().valueBytes(), () -> differences.sort(oldMatches, newMatches), this::emit);
        return true;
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
