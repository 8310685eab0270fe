package dev.tributary.component.check;

import dev.tributary.component.compute.BatchOperator;
import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.component.errors.Rejections;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.runtime.OperatorContext;
import java.util.List;

/** Makes a row error of each row that breaks a rule. */
final class RowAssertion extends BatchOperator<List<RowFault>> {
    private final Rule rule;

    RowAssertion(OperatorContext context, Rule rule, ErrorOptions errors) {
        super(context, new ErrorPolicy(errors, new Schema(List.of()), context));
        this.rule = rule;
    }

    @Override
    protected List<RowFault> compute(Batch input) {
        return rule.breaches(input);
    }

    @Override
    protected void emit(Batch input, List<RowFault> breaches) {
        Rejections verdict = policy.judge(input, breaches);
        context.emit(0, verdict.keep(input));
        verdict.emitRejected(input, context, 1);
    }
}
