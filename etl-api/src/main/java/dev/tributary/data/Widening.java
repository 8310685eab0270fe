package dev.tributary.data;

import dev.tributary.data.Type.Kind;
import java.util.Arrays;
import java.util.Optional;

/** Brings two types to one that holds every value of both. */
public final class Widening {
    private Widening() {}

    public static Optional<Type> common(Type first, Type second) {
        if (first.equals(second)) {
            return Optional.of(first);
        }
        if (first.isText() && second.isText()) {
            boolean unlimited = first.size() == 0 || second.size() == 0;
            return Optional.of(Type.string(unlimited ? 0 : Math.max(first.size(), second.size())));
        }
        if (!first.isExactNumber() || !second.isExactNumber()) {
            return Optional.empty();
        }
        if (first.kind() != Kind.DECIMAL && second.kind() != Kind.DECIMAL) {
            return Optional.of(Type.INT64);
        }
        int scale = Math.max(first.scale(), second.scale());
        int digits = Math.max(ExactNumbers.wholeDigits(first), ExactNumbers.wholeDigits(second)) + scale;
        return digits <= Type.MOST_DIGITS ? Optional.of(Type.decimal(digits, scale)) : Optional.empty();
    }

    /** Converts to a type that {@link #common} gave for {@code from}. */
    public static Vector widen(Vector vector, Type from, Type to) {
        if (from.scale() == to.scale() && from.isWideDecimal() == to.isWideDecimal()) {
            return vector;
        }
        if (!to.isWideDecimal()) {
            long factor = ExactNumbers.powerOfTen(to.scale() - from.scale());
            long[] scaled = new long[vector.size()];
            Arrays.setAll(scaled, row -> vector.getLong(row) * factor);
            return vector.withValues(scaled);
        }
        VectorBuilder widened = new VectorBuilder(vector.size());
        WideNumber number = new WideNumber();
        for (int row = 0; row < vector.size(); row++) {
            if (vector.isNull(row)) {
                widened.appendNull();
            } else if (!number.set(vector, row).shift(to.scale() - from.scale()).tryAppend(to, widened)) {
                throw new IllegalArgumentException(to + " is not wider than " + from);
            }
        }
        return widened.build();
    }
}
