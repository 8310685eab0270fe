package dev.tributary.component.compute;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.component.errors.Rejections;
import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.expression.eval.Expression;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.runtime.OperatorContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Columns that are computed from the incoming row. Each replaces the column of its name, or is added at the end. */
final class Derivation {
    private final Port rows;
    private final ErrorOptions errors;
    private final List<Column> columns;
    private final Map<Integer, Expression> computed = new LinkedHashMap<>();
    private boolean isSound = true;

    private record Computed(Batch rows, List<RowFault> faults) {}

    Derivation(Port rows, ErrorOptions errors) {
        this.rows = rows;
        this.errors = errors;
        columns = new ArrayList<>(rows.schema().columns());
    }

    /** An expression, with its text and the indexes of the input columns that it reads. */
    @SuppressWarnings("ArrayRecordComponent")
    record Computation(Expression expression, String text, int... reads) {}

    /** Adds a column, and reports its mistakes at its own element. */
    void add(Binder column, String name, Supplier<Computation> binding) {
        Computation computation = column.attempt(binding);
        int index = new Schema(columns).find(name);
        if (computation == null || name.isBlank() || computed.containsKey(index)) {
            isSound = false;
            if (computation != null) {
                column.error(
                        name.isBlank()
                                ? "its name is empty. Give it one."
                                : "it is computed twice. Rename or remove one.");
            }
            return;
        }
        Expression expression = computation.expression;
        Column made = new Column(name, expression.type(), !expression.mayBeNull() && !ignores())
                .rounded(expression.isRounded())
                .computedFrom(rows.schema().columnsAt(computation.reads), computation.text);
        if (index < 0) {
            index = columns.size();
            columns.add(made);
        } else {
            columns.set(index, made);
        }
        computed.put(index, expression);
    }

    /** Ends the binding if a column had a mistake. */
    Node toNode(Binder binder) {
        Schema schema = new Schema(binder.require(isSound ? columns : null));
        Node.Builder node =
                Node.builder().reading(rows).producing(schema, rows.ordering().through(this::keyAfter));
        return errors.addOutput(node, rows.schema(), rows.ordering())
                .runBy(context -> new Deriving(context, schema))
                .distributed(Distribution.BY_ROW);
    }

    /** A replaced key stays one only if it was converted without loss, and no failed value becomes NULL. */
    private int keyAfter(int key) {
        Expression replacement = computed.get(key);
        return replacement == null || (replacement.orderedLike() == key && !ignores()) ? key : -1;
    }

    private boolean ignores() {
        return errors.onError() == ErrorOptions.OnError.IGNORE;
    }

    private final class Deriving extends BatchOperator<Computed> {
        Deriving(OperatorContext context, Schema schema) {
            super(
                    context,
                    new ErrorPolicy(
                            errors, schema, context, computed.values().stream().anyMatch(Expression::mayFail)));
        }

        @Override
        protected @Nullable Computed compute(Batch input) {
            List<RowFault> faults = new ArrayList<>();
            List<Vector> made = new ArrayList<>();
            int[] places = new int[columns.size()];
            for (int index = 0; index < places.length; index++) {
                Expression expression = computed.get(index);
                places[index] = expression == null ? index : input.width() + made.size();
                if (expression != null) {
                    Vector values = expression.evaluateIfSmall(input, index, faults);
                    if (values == null) {
                        return null;
                    }
                    made.add(values);
                }
            }
            Batch added = new Batch(input.size(), made.toArray(Vector[]::new));
            return new Computed(input.plus(added).select(places), faults);
        }

        @Override
        protected void emit(Batch input, Computed result) {
            Rejections verdict = policy.judge(input, result.faults);
            context.emit(0, verdict.keep(result.rows));
            verdict.emitRejected(input, context, 1);
        }
    }
}
