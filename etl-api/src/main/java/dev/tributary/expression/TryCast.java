package dev.tributary.expression;

import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A conversion that gives NULL where it would fail. A value with two readings still stops the run. */
final class TryCast extends Term {
    private final Expression conversion;

    TryCast(Term operand, UnaryOperator<Term> convert) {
        this(
                operand,
                new Expression(
                        convert.apply(new ColumnTerm(new Schema(List.of(new Column("value", operand.type))), 0))));
    }

    private TryCast(Term operand, Expression conversion) {
        super(conversion.type(), true, List.of(operand));
        this.conversion = conversion;
    }

    @Override
    boolean mayFail() {
        return true;
    }

    @Override
    Vector evaluate(Rows rows) {
        List<RowFault> faults = new ArrayList<>();
        Vector values = conversion.evaluate(new Batch(rows.size(), operand(0, rows)), RowFault.WHOLE_ROW, faults);
        for (RowFault fault : faults) {
            if (fault.code().isAmbiguity()) {
                rows.fail(fault.row(), fault.code(), fault.message());
            }
        }
        return values;
    }
}
