package com.example.numbering;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.function.ScalarFunction;
import dev.tributary.function.ScalarFunction.Nulls;
import dev.tributary.function.ScalarFunction.Parameter;
import java.util.List;

final class CheckDigit {
    static final ScalarFunction FUNCTION = new ScalarFunction(
            "CHECK_DIGIT",
            List.of(new Parameter("number", Type.INT64)),
            Type.INT32,
            Nulls.PROPAGATE,
            arguments -> remainder((Long) arguments.get(0)));

    private CheckDigit() {}

    private static long remainder(long number) throws BadValue {
        if (number < 0) {
            throw new BadValue(ErrorCode.INVALID_ARGUMENT, "needs a number that is not negative");
        }
        return number % 7;
    }
}
