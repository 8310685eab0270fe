package dev.tributary.expression;

import dev.tributary.expression.syntax.Parser;
import dev.tributary.plan.Binder;
import dev.tributary.plan.ComputedSql;
import dev.tributary.spec.Fixed;

/** An expression in an attribute. For one in an element's text, call {@link #parse} while binding. */
@Fixed(advice = Parser.NO_EXPANSION)
public record ExpressionText(Formula formula) implements ComputedSql {
    public static ExpressionText parse(String text) {
        return new ExpressionText(Formula.parse(text));
    }

    @Override
    public String text(Binder binder) {
        return formula.text(binder);
    }
}
