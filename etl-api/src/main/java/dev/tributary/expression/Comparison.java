package dev.tributary.expression;

import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.WideNumber;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The six comparisons, which are NULL where either side is, and {@code is distinct from}, which never is. */
final class Comparison extends Term {
    static final String DISTINCT = "is distinct from";

    private static final int LESS = 1;
    private static final int EQUAL = 2;
    private static final int GREATER = 4;

    private final Order order;
    private final int accepted;
    private final boolean nullIsAValue;

    private Comparison(String symbol, List<Term> both, Collation collation) {
        super(Type.BOOLEAN, !symbol.equals(DISTINCT) && (both.get(0).mayBeNull || both.get(1).mayBeNull), both);
        order = new Order(both.get(0).type, both.get(1).type, collation);
        nullIsAValue = symbol.equals(DISTINCT);
        accepted = switch (symbol) {
            case "<" -> LESS;
            case "<=" -> LESS | EQUAL;
            case "==" -> EQUAL;
            case ">=" -> GREATER | EQUAL;
            case ">" -> GREATER;
            default -> LESS | GREATER;
        };
    }

    static Term of(Site site, String symbol, Term left, Term right) {
        if (!symbol.equals(DISTINCT) && (Constant.isUntyped(left) || Constant.isUntyped(right))) {
            throw site.mistake("a comparison with null is never true. Write \"x is null\" or \"x is not null\".");
        }
        if (symbol.equals("!=") && readsColumn(left) && readsColumn(right) && (left.mayBeNull || right.mayBeNull)) {
            site.context()
                    .warnings()
                    .accept(site.at()
                            .place("!= is not true where a side is NULL, so a change to or from"
                                    + " NULL is missed. Write \"is distinct from\", or declare the columns required."));
        }
        List<Term> both = refusingBlanks(
                site,
                List.of(left, right),
                isMixed(left, right) || isMixed(right, left) ? List.of(left, right) : comparable(site, left, right));
        List<Term> alike = List.of(inScaleOf(both.get(1), both.get(0)), inScaleOf(both.get(0), both.get(1)));
        return site.fold(new Comparison(symbol, alike, site.context().collation()));
    }

    /** Whether making the exact one a float could change the answer. */
    private static boolean isMixed(Term exact, Term real) {
        return exact.type.isExactNumber() && !FloatCasts.keepsAll(exact.type) && real.type.equals(Type.FLOAT64);
    }

    /** A constant gets the scale of the decimal beside it once, rather than in every row. */
    private static Term inScaleOf(Term other, Term term) {
        int places = other.type.scale() - term.type.scale();
        if (!(term instanceof Constant constant)
                || places <= 0
                || !term.type.isExactNumber()
                || other.type.isWideDecimal()
                || constant.one.isNull(0)) {
            return term;
        }
        Type type = Type.decimal(Type.LONG_DIGITS, other.type.scale());
        VectorBuilder one = new VectorBuilder(1);
        return new WideNumber().set(constant.one, 0).shift(places).tryAppend(type, one)
                ? new Constant(type, term.mayBeNull, one.build(), constant.isLiteral)
                : term;
    }

    /** Blank text beside a date is read as NULL, and comparing with that would quietly be true of no row. */
    static List<Term> refusingBlanks(Site site, List<Term> written, List<Term> converted) {
        List<Term> terms = new ArrayList<>(converted);
        for (int index = 0; index < terms.size(); index++) {
            if (written.get(index) instanceof Constant text
                    && !text.one.isNull(0)
                    && terms.get(index) instanceof Constant value
                    && value.one.isNull(0)) {
                String reason = "compares " + value.type.withArticle() + " with blank text (a missing one \"is null\")";
                Kernel refusal = row -> {
                    throw new BadValue(ErrorCode.CONVERSION, reason);
                };
                terms.set(index, site.compute(value.type, refusal, text));
            }
        }
        return terms;
    }

    /** The two as an {@link Order} takes them. Exact numbers stay as they are, since no type may hold both. */
    static List<Term> comparable(Site site, Term left, Term right) {
        return left.type.isExactNumber() && right.type.isExactNumber()
                ? List.of(left, right)
                : site.unify(List.of(left, right));
    }

    private static boolean readsColumn(Term term) {
        Deque<Term> open = new ArrayDeque<>(List.of(term));
        while (!open.isEmpty()) {
            Term next = open.pop();
            if (next instanceof ColumnTerm) {
                return true;
            }
            open.addAll(next.operands);
        }
        return false;
    }

    @Override
    Vector evaluate(Rows rows) {
        Vector left = operand(0, rows);
        Vector right = operand(1, rows);
        long[] truths = order.signs(left, right);
        for (int row = 0; row < truths.length; row++) {
            truths[row] = (accepted >> (int) (truths[row] + 1)) & 1;
        }
        return left.mayHaveNulls() || right.mayHaveNulls()
                ? withNulls(truths, left, right)
                : new Vector(truths.length, truths, null);
    }

    private Vector withNulls(long[] truths, Vector left, Vector right) {
        boolean[] nulls = new boolean[truths.length];
        for (int row = 0; row < truths.length; row++) {
            if (left.isNull(row) || right.isNull(row)) {
                nulls[row] = true;
                truths[row] = nullIsAValue && left.isNull(row) != right.isNull(row) ? 1 : 0;
            }
        }
        return new Vector(truths.length, truths, nullIsAValue ? null : nulls);
    }
}
