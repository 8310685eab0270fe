package dev.tributary.expression;

import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Computes a whole column at once, and evaluates its operands for the rows that it chooses. */
public final class ColumnOperation extends Expression {
    private final boolean failsRows;
    private final Function<Selection, Vector> evaluator;

    /** Maps the values of one operand. Each fault has the index of its row among them. */
    public interface Mapper {
        Vector map(Vector values, List<RowFault> faults);
    }

    private ColumnOperation(
            Type type,
            boolean mayBeNull,
            boolean failsRows,
            List<Expression> operands,
            Function<Selection, Vector> evaluator) {
        super(type, mayBeNull, operands);
        this.failsRows = failsRows;
        this.evaluator = evaluator;
    }

    /** One that fails no row by itself. */
    static Expression of(
            Type type, boolean mayBeNull, List<Expression> operands, Function<Selection, Vector> evaluator) {
        return new ColumnOperation(type, mayBeNull, false, operands, evaluator);
    }

    public static Expression mapping(Type type, boolean mayBeNull, Expression operand, Mapper mapper) {
        return new ColumnOperation(type, mayBeNull, true, List.of(operand), rows -> {
            Vector values = operand.evaluate(rows);
            // Rows may share their bytes, as those of a constant or a lookup do, and mapping gives each its own.
            rows.checkRoom(values.byteCount());
            List<RowFault> faults = new ArrayList<>();
            Vector mapped = mapper.map(values, faults);
            faults.forEach(fault -> rows.fail(fault.row(), fault.code(), fault.message()));
            return mapped;
        });
    }

    @Override
    public boolean mayFail() {
        return failsRows || super.mayFail();
    }

    @Override
    Vector evaluate(Selection rows) {
        return evaluator.apply(rows);
    }
}
