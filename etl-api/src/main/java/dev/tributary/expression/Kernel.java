package dev.tributary.expression;

import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;

/** Computes one row: it reads its arguments from the cursor, and gives that exactly one value or throws. */
interface Kernel {
    void compute(Cursor row) throws BadValue;

    /** The reason continues a sentence that begins with the call: "divides by zero". */
    static BadValue invalid(String reason) {
        return new BadValue(ErrorCode.INVALID_ARGUMENT, reason);
    }
}
