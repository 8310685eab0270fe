package dev.tributary.state.cursor;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Ticks;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A batch's cursor values as places along their {@link Axis}. */
record Places(Type type, Vector values) {
    /** The row has a value. An infinity or NaN counts as the farthest float. */
    BigDecimal at(int row) {
        if (type.equals(Type.FLOAT64)) {
            double value = values.getDouble(row);
            return ExactNumbers.shortest(
                    Double.isFinite(value) ? value : value < 0 ? -Double.MAX_VALUE : Double.MAX_VALUE);
        }
        return type.isNumber()
                ? Values.getDecimal(type, values, row)
                : BigDecimal.valueOf(values.getLong(row)).multiply(unitOf(type));
    }

    /** The distance between neighbouring values. */
    private static BigDecimal unitOf(Type type) {
        return type.equals(Type.DATE) ? Axis.DAY : BigDecimal.ONE.movePointLeft(type.scale());
    }

    /** The upper half of a 128-bit integer that is ordered as the values are. */
    private long upper(int row) {
        return type.isWideDecimal() ? Words.getBigEndian(values.bytes(), values.start(row)) : lower(row) >> 63;
    }

    private long lower(int row) {
        if (type.isWideDecimal()) {
            return Words.getBigEndian(values.bytes(), values.start(row) + Long.BYTES);
        }
        return type.kind() == Type.Kind.FLOAT64 ? ordered(values.getDouble(row)) : values.getLong(row);
    }

    private static long ordered(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }

    private boolean isBelow(int row, long upper, long lower) {
        return upper(row) < upper || (upper(row) == upper && Long.compareUnsigned(lower(row), lower) < 0);
    }

    /** Holds for no NULL. With no bound, it holds for no row. */
    IntPredicate below(@Nullable BigDecimal bound) {
        if (bound == null) {
            return row -> false;
        }
        BigInteger least = type.equals(Type.FLOAT64)
                ? BigInteger.valueOf(ordered(bound.doubleValue()))
                : bound.divide(unitOf(type), 0, RoundingMode.CEILING).toBigInteger();
        if (least.bitLength() >= 2 * Long.SIZE) {
            return row -> !values.isNull(row) && least.signum() > 0;
        }
        long upper = least.shiftRight(Long.SIZE).longValue();
        long lower = least.longValue();
        return row -> !values.isNull(row) && isBelow(row, upper, lower);
    }

    /** The highest of the rows that {@code counts}; null if none of those has a value. */
    @Nullable
    BigDecimal highest(IntPredicate counts) {
        int best = -1;
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row) && counts.test(row) && (best < 0 || isBelow(best, upper(row), lower(row)))) {
                best = row;
            }
        }
        return best < 0 ? null : at(best);
    }

    /** Appends the highest value of a type that is not above a place. */
    static void appendFloor(Type type, BigDecimal place, VectorBuilder to) throws BadValue {
        if (type.equals(Type.FLOAT64)) {
            to.appendDouble(place.doubleValue());
        } else if (type.isNumber()) {
            Values.append(type, place.setScale(type.scale(), RoundingMode.FLOOR), to);
        } else {
            if (place.toBigInteger().bitLength() >= Long.SIZE) {
                throw Ticks.outOfRange();
            }
            long ticks = Ticks.inRange(place.longValue());
            to.appendLong(type.equals(Type.DATE) ? Math.floorDiv(ticks, Ticks.PER_DAY) : ticks);
        }
    }
}
