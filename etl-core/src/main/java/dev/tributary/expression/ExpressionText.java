package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Binder;
import dev.tributary.plan.ComputedSql;
import dev.tributary.spec.Fixed;

/** An expression in an attribute. For one in an element's text, call {@link #parse} while binding. */
@Fixed(advice = Formula.NO_EXPANSION)
public record ExpressionText(Formula formula) implements ComputedSql {
    public static ExpressionText parse(String text) {
        return new ExpressionText(Formula.parse(text));
    }

    @Override
    public String text(Binder binder) {
        Expression expression = formula.bindAs(Type.STRING, ExpressionOptions.DEFAULT.overVariables(binder));
        if (!binder.isRunning()) {
            throw RunFailure.other("its SQL is built when it runs.");
        }
        Object sql = expression.value();
        if (sql == null) {
            throw RunFailure.other("its expression is NULL, so there is no SQL. Give its variables values.");
        }
        return sql.toString();
    }
}
