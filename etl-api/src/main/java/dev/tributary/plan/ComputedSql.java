package dev.tributary.plan;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.expression.Expression;

/** SQL whose text is the value of an expression. */
public final class ComputedSql {
    public static final String DOC =
            "An expression that gives the SQL, in place of the text. What it joins in becomes SQL, so prefer `:name`.";

    private ComputedSql() {}

    /** Checks the expression. Its value is known only in a run, so validation leaves the rest unchecked. */
    public static String of(ExpressionText text, Binder binder) {
        Expression expression = text.formula().bindAs(Type.STRING, ExpressionOptions.DEFAULT.overVariables(binder));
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
