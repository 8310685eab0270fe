package dev.tributary.component.lookup;

import dev.tributary.data.Batch;
import dev.tributary.database.StoredReference;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import org.jspecify.annotations.Nullable;

/**
 * Pulls the input only once it can be answered, so a stream may be both input and reference: its rows wait in the
 * input's spool. A reference that is a component is pushed; a stored one is read here, by key for as long as that is
 * sure to give the answer that the whole of it would.
 */
final class LookupOperator implements Operator {
    private static final int INPUT = 0;

    private final OperatorContext context;
    private final LookupPlan plan;
    private final LookupOutput output;
    private final WholeReference whole;
    private @Nullable StoredReference stored;
    private @Nullable KeyedReference keyed;

    /** A batch that was pulled, and must wait until the whole reference is ready. */
    private @Nullable Batch unanswered;

    LookupOperator(
            OperatorContext context,
            LookupPlan plan,
            NoMatchOptions noMatch,
            @Nullable StoredReference stored,
            CacheMode mode) {
        this.context = context;
        this.plan = plan;
        this.stored = stored;
        output = new LookupOutput(context, plan, noMatch);
        whole = new WholeReference(plan, context.resources(), output);
        keyed = stored == null || mode == CacheMode.FULL ? null : new KeyedReference(plan, context, stored, mode);
    }

    @Override
    public void accept(int input, Batch referenceRows) {
        whole.add(referenceRows);
    }

    @Override
    public boolean advance() {
        if (keyed != null) {
            return lookUpByKey(keyed);
        }
        if (readStored() || whole.load()) {
            return true;
        }
        Batch input = unanswered != null ? unanswered : context.pull(INPUT);
        if (input != null) {
            unanswered = whole.lookUp(input) ? null : input;
            return true;
        }
        return whole.answerWaitingRows() || finish();
    }

    private boolean lookUpByKey(KeyedReference reference) {
        Batch input = context.pull(INPUT);
        if (input == null) {
            return finish();
        }
        try {
            FoundAnswers found = reference.lookUp(input);
            output.add(input, () -> found);
        } catch (StoredReference.CannotNarrow reason) {
            context.log("reading all of \"" + plan.reference.name() + "\", since " + reason.getMessage());
            reference.close();
            keyed = null;
            unanswered = input;
        }
        return true;
    }

    private boolean readStored() {
        Batch rows = stored == null ? null : stored.next();
        if (rows == null) {
            closeStored();
            return false;
        }
        whole.add(rows);
        return true;
    }

    private boolean finish() {
        closeStored();
        output.finish();
        if (whole.conflictingKeys() > 0) {
            context.countShared(
                    "reference keys with rows that differ, which no row asked for", whole.conflictingKeys());
        }
        close();
        return false;
    }

    private void closeStored() {
        if (stored != null) {
            stored.close();
            stored = null;
        }
    }

    @Override
    public void close() {
        closeStored();
        output.close();
        whole.close();
        if (keyed != null) {
            keyed.close();
        }
    }
}
