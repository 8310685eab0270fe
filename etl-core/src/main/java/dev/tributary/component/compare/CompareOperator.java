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

    private record Step(Picks deleted, Picks added, Picks oldMatches, Picks newMatches) {}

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
        Step step = new Step(
                new Picks(before.batch()),
                new Picks(after.batch()),
                new Picks(before.batch()),
                new Picks(after.batch()));
        walk(hasOld, hasNew, step);
        context.emit(DELETED, step.deleted.rows());
        context.emit(NEW, step.added.rows());
        comparing.submit(
                after.batch().valueBytes(), () -> differences.sort(step.oldMatches, step.newMatches), this::emit);
        return true;
    }

    private void walk(boolean hasOld, boolean hasNew, Step step) {
        while (before.hasRow() == hasOld && after.hasRow() == hasNew) {
            int order = !hasNew ? -1 : !hasOld ? 1 : before.compareKeys(after);
            if (order < 0) {
                step.deleted.add(before.takeRow());
            } else if (order > 0) {
                step.added.add(after.takeRow());
            } else {
                step.oldMatches.add(before.takeRow());
                step.newMatches.add(after.takeRow());
            }
        }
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
