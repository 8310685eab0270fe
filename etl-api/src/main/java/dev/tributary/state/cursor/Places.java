package dev.tributary.state.cursor;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Ticks;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A batch's cursor values as places along their {@link Measure}. Most types are compared as the longs that they are. */
record Places(Type type, Vector values) {
    /** The row has a value. An infinity counts as the largest float, and NaN as above that. */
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
        return type.equals(Type.DATE) ? Measure.DAY : BigDecimal.ONE.movePointLeft(type.scale());
    }

    private boolean areLongs() {
        return !type.isWideDecimal() && !type.equals(Type.FLOAT64);
    }

    /** Holds for no NULL. With no bound, it holds for no row. */
    IntPredicate below(@Nullable BigDecimal bound) {
        if (bound == null) {
            return row -> false;
        }
        if (!areLongs()) {
            return row -> !values.isNull(row) && at(row).compareTo(bound) < 0;
        }
        BigInteger least = bound.divide(unitOf(type), 0, RoundingMode.CEILING).toBigInteger();
        if (least.bitLength() >= Long.SIZE) {
            return row -> !values.isNull(row) && least.signum() > 0;
        }
        long limit = least.longValue();
        return row -> !values.isNull(row) && values.getLong(row) < limit;
    }

    /** The highest of the rows that {@code counts}; null if none of those has a value. */
    @Nullable
    BigDecimal highest(IntPredicate counts) {
        boolean areLongs = areLongs();
        int best = -1;
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)
                    && counts.test(row)
                    && (best < 0
                            || (areLongs
                                    ? values.getLong(row) > values.getLong(best)
                                    : at(row).compareTo(at(best)) > 0))) {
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
