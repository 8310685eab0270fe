package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import java.util.List;

/** A node of a checked expression. */
abstract class Term {
    final Type type;
    final boolean mayBeNull;
    final List<Term> operands;

    Term(Type type, boolean mayBeNull, List<Term> operands) {
        this.type = type;
        this.mayBeNull = mayBeNull;
        this.operands = operands;
    }

    /** A term that is NULL where an operand is. */
    Term(Type type, List<Term> operands) {
        this(type, operands.stream().anyMatch(operand -> operand.mayBeNull), operands);
    }

    /** One value for each of the rows. It never throws for a row, but tells {@code rows} and gives NULL. */
    abstract Vector evaluate(Rows rows);

    /** The same, but a wide decimal may come as longs rather than as bytes. */
    Vector evaluateInLongs(Rows rows) {
        return evaluate(rows);
    }

    /** False promises that it fails no row. */
    boolean mayFail() {
        return operands.stream().anyMatch(Term::mayFail);
    }

    /** Whether its last places may come from rounding, and so are none of the data's. */
    boolean isRounded() {
        return type.scale() > 0 && operands.stream().anyMatch(Term::isRounded);
    }

    /** As {@link Expression#orderedLike}. */
    int orderedLike() {
        return -1;
    }

    final Vector operand(int index, Rows rows) {
        return operands.get(index).evaluate(rows);
    }
}
