package dev.tributary.task.control;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.expression.ExpressionOptions;
import dev.tributary.expression.Formula;
import dev.tributary.expression.eval.Expression;
import dev.tributary.plan.Binder;

/** An expression over variables that decides whether something runs. */
public final class Condition {
    private final Formula text;
    private final Expression expression;

    /** It reads the variables as they are now. */
    public Condition(Formula text, Binder binder) {
        this.text = text;
        expression = text.bindCondition(ExpressionOptions.DEFAULT.overVariables(binder));
    }

    public boolean holds() {
        Object value = expression.value();
        if (value == null) {
            throw RunFailure.other(Wording.quoted(text.toString())
                    + " is NULL, which is neither true nor false. Give its variables values, or use coalesce.");
        }
        return (Boolean) value;
    }
}
