package dev.tributary.expression.eval;

import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.RunFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A checked expression, and any node of one. It is immutable, and safe for any thread. */
public sealed class Expression permits Constant {
    /** The text that one step may make for a batch before {@link #evaluateIfSmall} gives up. */
    private static final int SMALL_BYTES = 4 << 20;

    private final Type type;
    private final Traits traits;
    private final List<Expression> operands;

    /** Gives one value for each of the rows. It never throws for a row, but tells the selection and gives NULL. */
    private final Function<Selection, Vector> evaluator;

    record Traits(boolean mayBeNull, boolean mayFail, boolean isRounded, int orderedLike) {}

    Expression(Type type, Traits traits, List<Expression> operands, Function<Selection, Vector> evaluator) {
        this.type = type;
        this.traits = traits;
        this.operands = operands;
        this.evaluator = evaluator;
    }

    /** An operation. Only one that {@code failsRows} fails any but those that its operands do. */
    static Expression of(
            Type type,
            boolean mayBeNull,
            boolean failsRows,
            List<Expression> operands,
            Function<Selection, Vector> evaluator) {
        boolean mayFail = failsRows || operands.stream().anyMatch(Expression::mayFail);
        boolean isRounded = type.scale() > 0 && operands.stream().anyMatch(Expression::isRounded);
        return new Expression(type, new Traits(mayBeNull, mayFail, isRounded, -1), operands, evaluator);
    }

    /** A column of the incoming row. */
    public static Expression column(Schema schema, int index) {
        Column column = schema.column(index);
        Traits traits = new Traits(!column.required(), false, column.isRounded(), index);
        return new Expression(column.type(), traits, List.of(), rows -> rows.column(index));
    }

    /** Maps its whole column at once. The mapper adds a fault, with its row in that column, for each value that fails. */
    public Expression map(Type to, boolean mayBeNull, BiFunction<Vector, List<RowFault>, Vector> mapper) {
        return of(to, mayBeNull, true, List.of(this), rows -> {
            Vector values = evaluate(rows);
            // Rows may share their bytes, as those of a constant or a lookup do, and mapping gives each its own.
            rows.checkRoom(values.byteCount());
            List<RowFault> faults = new ArrayList<>();
            Vector mapped = mapper.apply(values, faults);
            faults.forEach(fault -> rows.fail(fault.row(), fault.code(), fault.message()));
            return mapped;
        });
    }

    /** Its values under a type that holds them in the same way, and with other traits. */
    public Expression as(Type to, boolean isRounded, int orderedLike) {
        return new Expression(to, new Traits(mayBeNull(), mayFail(), isRounded, orderedLike), List.of(this), evaluator);
    }

    static boolean anyMayBeNull(List<Expression> operands) {
        return operands.stream().anyMatch(Expression::mayBeNull);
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
        return traits.mayBeNull;
    }

    /** False promises that no row fails. */
    public boolean mayFail() {
        return traits.mayFail;
    }

    /** Whether its last places may come from rounding, and so are none of the data's. */
    public boolean isRounded() {
        return traits.isRounded;
    }

    /** The column whose order and equality the values share, in the rows that do not fail; -1 if there is none. */
    public int orderedLike() {
        return traits.orderedLike;
    }

    Vector evaluate(Selection rows) {
        return ExactOperation.canonical(type, evaluateInLongs(rows));
    }

    /** The same, but a wide decimal may come as longs rather than as bytes. */
    Vector evaluateInLongs(Selection rows) {
        return evaluator.apply(rows);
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
