package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.convert.Conversion;
import dev.tributary.data.value.ExactNumbers;
import java.math.BigDecimal;
import java.util.Optional;

/** The families of types, and what two types have in common. */
final class Types {
    private Types() {}

    static boolean isInteger(Type type) {
        return type.equals(Type.INT32) || type.equals(Type.INT64);
    }

    /** A bare null is no text, though it has that type until it meets another. */
    static boolean isText(Term term) {
        return term.type.isText() && !Constant.isUntyped(term);
    }

    static boolean isMoment(Type type) {
        return type.equals(Type.DATE) || type.equals(Type.TIMESTAMP) || type.equals(Type.TIMESTAMPTZ);
    }

    static boolean isWrittenAsText(Type type) {
        return type.isTemporal() || type.equals(Type.UUID);
    }

    /** The decimal that holds an exact number. A literal has only the digits that it was written with. */
    static Type asDecimal(Term term) {
        if (!isInteger(term.type)) {
            return term.type;
        }
        return term instanceof Constant constant && constant.isLiteral
                ? Type.decimal(BigDecimal.valueOf(constant.one.getLong(0)).precision(), 0)
                : Type.decimal(ExactNumbers.wholeDigits(term.type), 0);
    }

    /** Keeps the scale, and as many whole digits as there is room for. A value that needs more is a row error. */
    static Type decimal(int wholeDigits, int scale) {
        return Type.decimal(Math.max(1, Math.min(Type.MOST_DIGITS, wholeDigits + scale)), scale);
    }

    static Optional<Type> common(Type first, Type second) {
        Optional<Type> lossless = Conversion.common(first, second);
        if (lossless.isPresent()) {
            return lossless;
        }
        if (first.isExactNumber() && second.isExactNumber()) {
            return Optional.of(decimal(Type.MOST_DIGITS, Math.max(first.scale(), second.scale())));
        }
        if (first.isNumber() && second.isNumber()) {
            return Optional.of(Type.FLOAT64);
        }
        if (isMoment(first) && isMoment(second)) {
            boolean zoned = first.equals(Type.TIMESTAMPTZ) || second.equals(Type.TIMESTAMPTZ);
            return Optional.of(zoned ? Type.TIMESTAMPTZ : Type.TIMESTAMP);
        }
        return Optional.empty();
    }
}
