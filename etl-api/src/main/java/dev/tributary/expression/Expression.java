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

/** A checked expression. It is immutable, and safe for any thread. */
public final class Expression {
    /** The text that one step may make for a batch before {@link #evaluateIfSmall} gives up. */
    private static final int SMALL_BYTES = 4 << 20;

    private final Term term;

    Expression(Term term) {
        this.term = term;
    }

    /** One column as another type: parsed, formatted or cast, with nothing cut or rounded. */
    public static Expression converting(int column, Type type, @Nullable String format, Context context) {
        String name = context.columns().column(column).name();
        Site site = new Site(new Excerpt(name, 0, name.length()), context, Site.Role.ATTRIBUTE);
        return new Expression(Casts.exact(
                site,
                new ColumnTerm(context.columns(), column),
                type,
                context.style().withFormat(format)));
    }

    public Type type() {
        return term.type;
    }

    /** False promises that only a row that fails is NULL. */
    public boolean mayBeNull() {
        return term.mayBeNull;
    }

    /** See {@link dev.tributary.data.Column#isRounded}. */
    public boolean isRounded() {
        return term.isRounded();
    }

    /** False promises that no row fails. */
    public boolean mayFail() {
        return term.mayFail();
    }

    /** The column whose order and equality the values share, in the rows that do not fail; -1 if there is none. */
    public int orderedLike() {
        return term.orderedLike();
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
                faults.add(new RowFault(cuts[half] + fault.row(), column, fault.code(), fault.message(), null));
            }
        }
        return Batch.concat(halves).column(0);
    }

    /** The same, or null if the rows make so much text that they should be taken fewer at a time. One row never is. */
    public @Nullable Vector evaluateIfSmall(Batch batch, int column, List<RowFault> faults) {
        Rows rows = new Rows(batch, batch.size() == 1 ? Integer.MAX_VALUE : SMALL_BYTES);
        try {
            return rows.report(term.evaluate(rows), column, faults);
        } catch (Rows.TooMuchText tooMuch) {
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
        return Values.get(term.type, one, 0);
    }
}
