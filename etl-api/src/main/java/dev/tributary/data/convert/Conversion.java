package dev.tributary.data.convert;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.WideNumber;
import java.util.Arrays;
import java.util.Optional;

/**
 * The table of conversions: whether a value of one type can become another, and how. Joins, unions, casts and databases
 * all ask {@link #between}, and each takes the conversions of some {@link Mode}s.
 */
public enum Conversion {
    /** To a type that holds every value: the same, a longer string or a larger exact number. */
    WIDEN(Mode.IMPLICIT),
    /** From a string, to any other type or to a shorter string. */
    PARSE(Mode.EXACT),
    /** From any other type to a string. */
    FORMAT(Mode.EXACT),
    /** To an exact number with fewer digits before or after its point. */
    NARROW(Mode.EXACT),
    EXACT_TO_FLOAT(Mode.EXACT),
    FLOAT_TO_EXACT(Mode.EXACT),
    /** False is 0 and true is 1. */
    BOOLEAN_TO_NUMBER(Mode.EXACT),
    NUMBER_TO_BOOLEAN(Mode.EXACT),
    /** Between a date and the timestamp of its midnight. */
    MIDNIGHT(Mode.EXACT),
    /** Between a timestamptz and a date or timestamp, which is taken to be in UTC. */
    UTC(Mode.LOSSY),
    /** From a date or a timestamp of either kind to a time. */
    TIME_OF_DAY(Mode.LOSSY),
    /** From a time to a date or a timestamp of either kind, on the day on which the run started. */
    TODAY(Mode.LOSSY),
    /** Between a UUID and its 16 bytes. */
    UUID_BYTES(Mode.STORAGE),
    NONE(Mode.NEVER);

    /** Where a conversion is made. */
    public enum Mode {
        /** Wherever two types meet, since no value can fail. */
        IMPLICIT,
        /** By a cast, a declared type or a table's column. A value that would be cut or rounded is a row error. */
        EXACT,
        /** By the casts of SSIS, since it drops or assumes a part of the value. */
        LOSSY,
        /** Between a data flow and a database. */
        STORAGE,
        NEVER
    }

    private final Mode mode;

    Conversion(Mode mode) {
        this.mode = mode;
    }

    public Mode mode() {
        return mode;
    }

    public static Conversion between(Type from, Type to) {
        if (common(from, to).equals(Optional.of(to))) {
            return WIDEN;
        }
        if (to.isText() && !from.isText()) {
            return FORMAT;
        }
        Kind target = to.kind();
        return switch (from.kind()) {
            case STRING -> PARSE;
            case BOOLEAN -> to.isNumber() ? BOOLEAN_TO_NUMBER : NONE;
            case INT32, INT64, DECIMAL, FLOAT64 ->
                switch (target) {
                    case BOOLEAN -> NUMBER_TO_BOOLEAN;
                    case FLOAT64 -> EXACT_TO_FLOAT;
                    case INT32, INT64, DECIMAL -> from.isExactNumber() ? NARROW : FLOAT_TO_EXACT;
                    default -> NONE;
                };
            case DATE, TIMESTAMP, TIMESTAMPTZ ->
                switch (target) {
                    case DATE, TIMESTAMP -> from.equals(Type.TIMESTAMPTZ) ? UTC : MIDNIGHT;
                    case TIMESTAMPTZ -> UTC;
                    case TIME -> TIME_OF_DAY;
                    default -> NONE;
                };
            case TIME -> to.isTemporal() ? TODAY : NONE;
            case BINARY, UUID -> target == Kind.BINARY || target == Kind.UUID ? UUID_BYTES : NONE;
        };
    }

    /** The least type that holds every value of both, if there is one. */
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
