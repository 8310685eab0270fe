package dev.tributary.task.control;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.expression.ExpressionOptions;
import dev.tributary.expression.ExpressionText;
import dev.tributary.expression.eval.Expression;
import dev.tributary.plan.Binder;

/** An expression over variables that decides whether something runs. */
public final class Condition {
    private final ExpressionText text;
    private final Expression expression;

    /** It reads the variables as they are now. */
    public Condition(ExpressionText text, Binder binder) {
        this.text = text;
        expression = text.formula().bindCondition(ExpressionOptions.DEFAULT.overVariables(binder));
    }

    public boolean holds() {
        Object value = expression.value();
        if (value == null) {
            throw RunFailure.other(Wording.quoted(text.formula().toString())
                    + " is NULL, which is neither true nor false. Give its variables values, or use coalesce.");
        }
        return (Boolean) value;
    }
}
