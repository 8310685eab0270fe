package dev.tributary.expression.check;

import dev.tributary.data.Type;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Floats;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.expression.eval.Comparisons;
import dev.tributary.expression.eval.Constant;
import dev.tributary.expression.eval.Expression;
import dev.tributary.expression.eval.Kernel;
import dev.tributary.expression.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.List;

/** Brings the operands of comparisons to types that can be compared, and finds the comparisons that mislead. */
public final class ComparisonRules {
    private ComparisonRules() {}

    public static Expression compare(CallSite site, String symbol, Expression left, Expression right) {
        if (!symbol.equals(SyntaxNode.DISTINCT_FROM) && (left.isUntyped() || right.isUntyped())) {
            throw site.mistake("a comparison with null is never true. Write \"x is null\" or \"x is not null\".");
        }
        if (symbol.equals("!=") && readsColumn(left) && readsColumn(right) && (left.mayBeNull() || right.mayBeNull())) {
            site.warn("!= is not true where a side is NULL, so a change to or from NULL is missed."
                    + " Write \"is distinct from\", or declare the columns required.");
        }
        List<Expression> written = List.of(left, right);
        boolean isMixed = isMixed(left, right) || isMixed(right, left);
        List<Expression> both = refusingBlanks(site, written, isMixed ? written : comparable(site, left, right));
        return site.simplify(Comparisons.compare(
                symbol, both.get(0), both.get(1), site.context().collation()));
    }

    /** The value and then the list. */
    public static Expression in(CallSite site, List<Expression> written) {
        List<Expression> operands = refusingBlanks(site, written, site.unify(written));
        return site.simplify(Comparisons.in(operands, site.context().collation()));
    }

    public static Expression nullIf(CallSite site, Expression value, Expression unwanted) {
        List<Expression> both = comparable(site, value, unwanted);
        return site.simplify(
                Comparisons.nullIf(both.get(0), both.get(1), site.context().collation()));
    }

    /** Whether making the exact one a float could change the answer. */
    private static boolean isMixed(Expression exact, Expression real) {
        return exact.type().isExactNumber()
                && real.type().equals(Type.FLOAT64)
                && ExactNumbers.wholeDigits(exact.type()) + exact.type().scale() > Floats.SURE_DIGITS;
    }

    /** Blank text beside a date is read as NULL, and comparing with that would quietly be true of no row. */
    private static List<Expression> refusingBlanks(
            CallSite site, List<Expression> written, List<Expression> converted) {
        List<Expression> operands = new ArrayList<>(converted);
        for (int index = 0; index < operands.size(); index++) {
            if (written.get(index) instanceof Constant text
                    && !text.vector().isNull(0)
                    && operands.get(index) instanceof Constant value
                    && value.vector().isNull(0)) {
                String reason =
                        "compares " + value.type().withArticle() + " with blank text (a missing one \"is null\")";
                Kernel refusal = row -> {
                    throw new BadValue(ErrorCode.CONVERSION, reason);
                };
                operands.set(index, site.compute(value.type(), refusal, text));
            }
        }
        return operands;
    }

    /** Exact numbers stay as they are, since no type may hold both. */
    private static List<Expression> comparable(CallSite site, Expression left, Expression right) {
        return left.type().isExactNumber() && right.type().isExactNumber()
                ? List.of(left, right)
                : site.unify(List.of(left, right));
    }

    private static boolean readsColumn(Expression expression) {
        return expression.orderedLike() >= 0 || expression.operands().stream().anyMatch(ComparisonRules::readsColumn);
    }
}
