package dev.tributary.component.compute;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.component.errors.Rejections;
import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.expression.eval.Expression;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.runtime.OperatorContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sends each row to the output of the first condition that is true for it. A later condition never sees that row. */
final class Routing extends BatchOperator<Routing.Routed> {
    private final Rules rules;
    private final boolean ignores;

    /** {@code label} begins the message of a fault. */
    record Route(String name, String label, Expression condition) {}

    /** The outputs are the routes, then the rest if they are kept, and then the errors. */
    record Rules(List<Route> routes, boolean keepsRest, NullCondition nullCondition, ErrorOptions errors) {
        /** Ends a node that has all its outputs but the errors. */
        Node toNode(Node.Builder node, Port rows) {
            return errors.addOutput(node, rows.schema(), rows.ordering())
                    .runBy(context -> new Routing(context, this))
                    .distributed(Distribution.BY_ROW);
        }

        private ErrorPolicy policy(OperatorContext context) {
            List<Column> conditions = routes.stream()
                    .map(route -> new Column(route.name, Type.BOOLEAN))
                    .toList();
            boolean mayFail = nullCondition == NullCondition.ERROR
                    || routes.stream().anyMatch(route -> route.condition.mayFail());
            return new ErrorPolicy(errors, new Schema(conditions), context, mayFail);
        }
    }

    record Routed(List<Batch> outputs, List<RowFault> faults) {}

    private Routing(OperatorContext context, Rules rules) {
        super(context, rules.policy(context));
        this.rules = rules;
        ignores = rules.errors.onError() == ErrorOptions.OnError.IGNORE;
    }

    @Override
    protected Routed compute(Batch input) {
        List<Batch> outputs = new ArrayList<>();
        List<RowFault> faults = new ArrayList<>();
        Batch rest = input;
        int[] origins = new int[input.size()];
        Arrays.setAll(origins, row -> row);
        int[] picked = new int[input.size()];
        for (int index = 0; index < rules.routes.size(); index++) {
            boolean[] failed = new boolean[rest.size()];
            Vector truths = test(index, rest, origins, failed, faults);
            outputs.add(pick(rest, picked, trueRows(truths, picked)));
            if (rules.keepsRest) {
                int count = 0;
                for (int row = 0; row < failed.length; row++) {
                    picked[count] = row;
                    origins[count] = origins[row];
                    count += failed[row] && !ignores ? 0 : 1 - (int) truths.getLong(row);
                }
                rest = pick(rest, picked, count);
            }
        }
        if (rules.keepsRest) {
            outputs.add(rest);
        }
        return new Routed(outputs, faults);
    }

    @Override
    protected void emit(Batch input, Routed result) {
        Rejections verdict = policy.judge(input, result.faults);
        for (int output = 0; output < result.outputs.size(); output++) {
            context.emit(output, result.outputs.get(output));
        }
        verdict.emitRejected(input, context, result.outputs.size());
    }

    private Vector test(int index, Batch rows, int[] origins, boolean[] failed, List<RowFault> faults) {
        Route route = rules.routes.get(index);
        List<RowFault> found = new ArrayList<>();
        Vector truths = route.condition.evaluate(rows, index, found);
        found.forEach(fault -> failed[fault.row()] = true);
        for (int row = 0; rules.nullCondition == NullCondition.ERROR && row < failed.length; row++) {
            if (truths.isNull(row) && !failed[row]) {
                failed[row] = true;
                found.add(new RowFault(row, index, ErrorCode.REQUIRED, "the condition is NULL", null));
            }
        }
        // Only ignore needs the fault to be in a column: the condition, which then is NULL.
        int column = ignores ? index : RowFault.WHOLE_ROW;
        for (RowFault fault : found) {
            faults.add(new RowFault(
                    origins[fault.row()], column, fault.code(), (ignores ? "" : route.label) + fault.message(), null));
        }
        return truths;
    }

    private static int trueRows(Vector truths, int[] rows) {
        int count = 0;
        for (int row = 0; row < truths.size(); row++) {
            rows[count] = row;
            count += (int) truths.getLong(row);
        }
        return count;
    }

    private static Batch pick(Batch batch, int[] rows, int count) {
        return count == batch.size() ? batch : batch.gather(rows, count);
    }
}
