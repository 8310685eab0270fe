package dev.tributary.plan;

import dev.tributary.expression.Formula;
import dev.tributary.spec.Fixed;

/** An expression in an attribute. For one in an element's text, call {@link #parse} while binding. */
@Fixed(advice = Formula.NO_EXPANSION)
public record ExpressionText(Formula formula) {
    public static ExpressionText parse(String text) {
        return new ExpressionText(Formula.parse(text));
    }
}
