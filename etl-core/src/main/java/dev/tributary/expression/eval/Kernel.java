package dev.tributary.expression.eval;

import dev.tributary.data.value.WideNumber;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.math.BigDecimal;

/** Computes one row: it reads its arguments from the cursor, and appends to that exactly one value or throws. */
public interface Kernel {
    void compute(RowCursor row) throws BadValue;

    /** Computes something from a row. */
    interface Step<T> {
        T apply(RowCursor row) throws BadValue;
    }

    /** Gives an exact number: unscaled in 128 bits, or as a BigDecimal where that may not fit. */
    static Kernel exact(Step<WideNumber> wide, Step<BigDecimal> general) {
        return row -> {
            if (!row.tryAppend(wide.apply(row))) {
                row.appendValue(general.apply(row));
            }
        };
    }

    /** The reason continues a sentence that begins with the call: "divides by zero". */
    static BadValue invalid(String reason) {
        return new BadValue(ErrorCode.INVALID_ARGUMENT, reason);
    }
}
