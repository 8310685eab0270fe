package dev.tributary.expression.eval;

import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.key.Keys;
import dev.tributary.expression.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The operations that compare values. Their operands are of one type, or are two numbers. */
public final class Comparisons {
    private static final int LESS = 1;
    private static final int EQUAL = 2;
    private static final int GREATER = 4;

    private Comparisons() {}

    /** The six comparisons, which are NULL where either side is, and {@code is distinct from}, which never is. */
    public static Expression compare(String symbol, Expression left, Expression right, Collation collation) {
        RowComparator comparator = new RowComparator(left.type(), right.type(), collation);
        boolean nullIsAValue = symbol.equals(SyntaxNode.DISTINCT_FROM);
        int accepted = switch (symbol) {
            case "<" -> LESS;
            case "<=" -> LESS | EQUAL;
            case "==" -> EQUAL;
            case ">=" -> GREATER | EQUAL;
            case ">" -> GREATER;
            default -> LESS | GREATER;
        };
        boolean mayBeNull = !nullIsAValue && (left.mayBeNull() || right.mayBeNull());
        return Expression.of(Type.BOOLEAN, mayBeNull, false, List.of(left, right), rows -> {
            Vector first = left.evaluate(rows);
            Vector second = right.evaluate(rows);
            long[] truths = comparator.signs(first, second);
            for (int row = 0; row < truths.length; row++) {
                truths[row] = (accepted >> (int) (truths[row] + 1)) & 1;
            }
            return first.mayHaveNulls() || second.mayHaveNulls()
                    ? withNulls(truths, first, second, nullIsAValue)
                    : Vector.of(truths);
        });
    }

    private static Vector withNulls(long[] truths, Vector left, Vector right, boolean nullIsAValue) {
        boolean[] nulls = new boolean[truths.length];
        for (int row = 0; row < truths.length; row++) {
            if (left.isNull(row) || right.isNull(row)) {
                nulls[row] = true;
                truths[row] = nullIsAValue && left.isNull(row) != right.isNull(row) ? 1 : 0;
            }
        }
        return new Vector(truths.length, truths, nullIsAValue ? null : nulls);
    }

    /** The value, or NULL where it equals the unwanted one. */
    public static Expression nullIf(Expression value, Expression unwanted, Collation collation) {
        RowComparator comparator = new RowComparator(value.type(), unwanted.type(), collation);
        return Expression.of(value.type(), true, false, List.of(value, unwanted), rows -> {
            Vector values = value.evaluate(rows);
            Vector others = unwanted.evaluate(rows);
            long[] signs = comparator.signs(values, others);
            int[] kept = new int[signs.length];
            Arrays.setAll(kept, row -> signs[row] == 0 && !others.isNull(row) ? -1 : row);
            return values.gather(kept, kept.length);
        });
    }

    /** LEAST and GREATEST. They are NULL where any operand is, and the first of equals wins. */
    public static Expression extreme(boolean greatest, List<Expression> operands, Collation collation) {
        Type type = operands.get(0).type();
        RowComparator comparator = new RowComparator(type, type, collation);
        int losing = greatest ? -1 : 1;
        return Expression.of(type, Expression.anyMayBeNull(operands), false, operands, rows -> {
            Vector best = operands.get(0).evaluate(rows);
            for (Expression operand : operands.subList(1, operands.size())) {
                Vector rival = operand.evaluate(rows);
                long[] signs = comparator.signs(best, rival);
                VectorBuilder winners = new VectorBuilder(signs.length);
                for (int row = 0; row < signs.length; row++) {
                    boolean loses = !best.isNull(row) && (rival.isNull(row) || signs[row] == losing);
                    winners.appendFrom(loses ? rival : best, row);
                    rows.checkRoom(winners.byteCount());
                }
                best = winners.build();
            }
            return best;
        });
    }

    /**
     * {@code x in (a, b)}, as in SQL: the value and then the list. The constants of the list are sorted once and
     * searched, so a long list is cheap.
     */
    public static Expression in(List<Expression> operands, Collation collation) {
        List<Vector> constants = new ArrayList<>();
        List<Expression> varying = new ArrayList<>();
        for (Expression item : operands.subList(1, operands.size())) {
            if (item instanceof Constant constant) {
                constants.add(constant.vector());
            } else {
                varying.add(item);
            }
        }
        KeySet listed = new KeySet(operands.get(0).type(), collation, constants);
        boolean listsNull = constants.stream().anyMatch(constant -> constant.isNull(0));
        return Expression.of(Type.BOOLEAN, Expression.anyMayBeNull(operands), false, operands, rows -> {
            Vector values = operands.get(0).evaluate(rows);
            Vector keys = listed.encode(values);
            long[] found = new long[rows.size()];
            boolean[] nulls = new boolean[found.length];
            Arrays.setAll(found, row -> listed.indexOf(keys, row) >= 0 ? 1 : 0);
            for (Expression item : varying) {
                Vector others = item.evaluate(rows);
                Vector otherKeys = listed.encode(others);
                for (int row = 0; row < found.length; row++) {
                    found[row] |= Keys.compare(keys, row, otherKeys, row) == 0 ? 1 : 0;
                    nulls[row] |= others.isNull(row);
                }
            }
            for (int row = 0; row < found.length; row++) {
                nulls[row] = values.isNull(row) || (found[row] == 0 && (listsNull || nulls[row]));
                found[row] = nulls[row] ? 0 : found[row];
            }
            return new Vector(found.length, found, nulls);
        });
    }
}
