package dev.tributary.expression;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.RunFailure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checked expression, and any node of one. It is immutable, and safe for any thread. */
public abstract class Expression {
    /** The text that one step may make for a batch before {@link #evaluateIfSmall} gives up. */
    private static final int SMALL_BYTES = 4 << 20;

    private final Type type;
    private final boolean mayBeNull;
    private final List<Expression> operands;

    Expression(Type type, boolean mayBeNull, List<Expression> operands) {
        this.type = type;
        this.mayBeNull = mayBeNull;
        this.operands = operands;
    }

    static boolean anyMayBeNull(List<Expression> operands) {
        return operands.stream().anyMatch(Expression::mayBeNull);
    }

    /** One value for each of the rows. It never throws for a row, but tells {@code rows} and gives NULL. */
    abstract Vector evaluate(Selection rows);

    /** The same, but a wide decimal may come as longs rather than as bytes. */
    Vector evaluateInLongs(Selection rows) {
        return evaluate(rows);
    }

    public Type type() {
        return type;
    }

    public List<Expression> operands() {
        return operands;
    }

    /** Whether it is the bare {@code null}, which takes the type of whatever it meets. */
    public boolean isUntyped() {
        return equals(Constant.UNTYPED_NULL);
    }

    /** A bare null is no text, though it has that type until it meets another. */
    public boolean isText() {
        return type.isText() && !isUntyped();
    }

    /** False promises that only a row that fails is NULL. */
    public boolean mayBeNull() {
        return mayBeNull;
    }

    /** Whether its last places may come from rounding, and so are none of the data's. */
    public boolean isRounded() {
        return type.scale() > 0 && operands.stream().anyMatch(Expression::isRounded);
    }

    /** False promises that no row fails. */
    public boolean mayFail() {
        return operands.stream().anyMatch(Expression::mayFail);
    }

    /** The column whose order and equality the values share, in the rows that do not fail; -1 if there is none. */
    public int orderedLike() {
        return -1;
    }

    /** The value of each row. A row that fails is NULL, and adds one fault with {@code column} in it. */
    public Vector evaluate(Batch batch, int column, List<RowFault> faults) {
        Vector values = evaluateIfSmall(batch, column, faults);
        if (values != null) {
            return values;
        }
        List<Batch> halves = new ArrayList<>();
        int[] cuts = {0, batch.size() / 2, batch.size()};
        for (int half = 0; half < 2; half++) {
            List<RowFault> found = new ArrayList<>();
            Batch part = batch.slice(cuts[half], cuts[half + 1]);
            halves.add(new Batch(part.size(), evaluate(part, column, found)));
            for (RowFault fault : found) {
                faults.add(fault.inRow(cuts[half] + fault.row()));
            }
        }
        return Batch.concat(halves).column(0);
    }

    /** The same, or null if the rows make so much text that they should be taken fewer at a time. One row never is. */
    public @Nullable Vector evaluateIfSmall(Batch batch, int column, List<RowFault> faults) {
        Selection rows = new Selection(batch, batch.size() == 1 ? Integer.MAX_VALUE : SMALL_BYTES);
        try {
            return rows.report(evaluate(rows), column, faults);
        } catch (Selection.TooMuchText tooMuch) {
            return null;
        }
    }

    /** The value of an expression that reads no column, as {@link Values#get} gives it. A fault is a {@link RunFailure}. */
    public @Nullable Object value() {
        List<RowFault> faults = new ArrayList<>();
        Vector one = evaluate(new Batch(1), RowFault.WHOLE_ROW, faults);
        if (!faults.isEmpty()) {
            throw RunFailure.data(null, faults.get(0).message() + ". Correct the expression or its variables.");
        }
        return Values.get(type, one, 0);
    }
}
