package dev.tributary.data.value;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.spec.Internal;
import java.math.RoundingMode;

/**
 * An exact number without its point, in 128 bits. One is changed in place for row after row, so nothing is allocated.
 * What outgrows it no longer {@link #fits} any type, and is left to BigDecimal.
 */
@Internal
public final class WideNumber {
    /** Ten to this power leaves room in a long for a remainder beside 32 more bits. */
    private static final int DIGITS_IN_A_STEP = 9;

    private static final WideNumber[] POWERS_OF_TEN = new WideNumber[Type.MOST_DIGITS + 1];

    static {
        for (int exponent = 0; exponent < POWERS_OF_TEN.length; exponent++) {
            POWERS_OF_TEN[exponent] = new WideNumber().set(1).shift(exponent);
        }
    }

    private boolean negative;
    private long high;
    private long low;
    private boolean overflowed;

    public WideNumber set(long value) {
        return set(value >> 63, value);
    }

    /** From two's complement. */
    public WideNumber set(long highWord, long lowWord) {
        long sign = highWord >> 63;
        negative = sign != 0;
        low = (lowWord ^ sign) - sign;
        high = (highWord ^ sign) - (low == 0 ? sign : 0);
        overflowed = high < 0;
        return this;
    }

    /** A value of any exact type, which must not be NULL. */
    public WideNumber set(Vector values, int row) {
        return values.holdsBytes()
                ? set(
                        Words.getBigEndian(values.bytes(), values.start(row)),
                        Words.getBigEndian(values.bytes(), values.start(row) + Long.BYTES))
                : set(values.getLong(row));
    }

    public int signum() {
        return (high | low) == 0 ? 0 : negative ? -1 : 1;
    }

    public boolean hasOverflowed() {
        return overflowed;
    }

    public WideNumber negate() {
        negative = !negative;
        return this;
    }

    public WideNumber abs() {
        negative = false;
        return this;
    }

    public WideNumber add(WideNumber other) {
        overflowed |= other.overflowed;
        if (negative == other.negative) {
            return grow(other.high, other.low);
        }
        boolean lost = overflowed;
        boolean wasNegative = negative;
        set(high - other.high - (Long.compareUnsigned(low, other.low) < 0 ? 1 : 0), low - other.low);
        negative ^= wasNegative;
        overflowed = lost;
        return this;
    }

    public WideNumber multiply(WideNumber other) {
        negative ^= other.negative;
        overflowed |= other.overflowed || (high != 0 && other.high != 0);
        if (other.high == 0) {
            return times(other.low);
        }
        long factor = low;
        high = other.high;
        low = other.low;
        return times(factor);
    }

    /** Multiplies by a power of ten. */
    public WideNumber shift(int places) {
        for (int left = places; left > 0; left -= Type.LONG_DIGITS) {
            times(ExactNumbers.powerOfTen(Math.min(left, Type.LONG_DIGITS)));
        }
        return this;
    }

    /** Writes {@code count} more digits after its own. */
    public WideNumber appendDigits(long digits, int count) {
        return shift(count).grow(0, digits);
    }

    /** Takes off its last digits, nine at most, and returns them. */
    public int removeDigits(int count) {
        return (int) divideMagnitude(ExactNumbers.powerOfTen(count));
    }

    /** Changes the scale by {@code places}, up or down. */
    public WideNumber rescale(int places, RoundingMode mode) {
        if (places >= 0 || overflowed) {
            return shift(places);
        }
        boolean hasRest = false;
        for (int left = -places - 1; left > 0; left -= DIGITS_IN_A_STEP) {
            hasRest |= removeDigits(Math.min(left, DIGITS_IN_A_STEP)) != 0;
        }
        return round(2L * removeDigits(1) + (hasRest ? 1 : 0), 20, mode);
    }

    /** {@code divisor} is not 0. One of more than 62 bits counts as an overflow. */
    public WideNumber divide(long divisor, RoundingMode mode) {
        long size = Math.abs(divisor);
        negative ^= divisor < 0;
        overflowed |= Long.numberOfLeadingZeros(size) < 2;
        return overflowed ? this : round(divideMagnitude(size), size, mode);
    }

    /** Long division, by as many bits at a time as fit beside a remainder. Returns the last remainder. */
    private long divideMagnitude(long divisor) {
        int step = Long.numberOfLeadingZeros(divisor) - 1;
        long rest = high % divisor;
        high /= divisor;
        for (int left = Long.SIZE; left > 0; left -= step) {
            int bits = Math.min(step, left);
            long part = (rest << bits) | (low >>> (Long.SIZE - bits));
            low = (low << bits) | (part / divisor);
            rest = part % divisor;
        }
        return rest;
    }

    /** For a fraction that was cut off. To need rounding in a mode that is not computed here is to overflow. */
    private WideNumber round(long rest, long unit, RoundingMode mode) {
        long pastHalf = rest - (unit - rest);
        boolean away = switch (mode) {
            case DOWN -> false;
            case FLOOR -> negative && rest != 0;
            case CEILING -> !negative && rest != 0;
            case HALF_UP -> pastHalf >= 0;
            case HALF_EVEN -> pastHalf > 0 || (pastHalf == 0 && (low & 1) != 0);
            default -> {
                overflowed = rest != 0;
                yield false;
            }
        };
        return grow(0, away ? 1 : 0);
    }

    /** Its size without the sign, or -1 if a long does not hold that. */
    public long smallMagnitude() {
        return high == 0 && low >= 0 && !overflowed ? low : -1;
    }

    /** Appends it as an exact type with its scale, unless it may be beyond that type's range. */
    public boolean tryAppend(Type type, VectorBuilder to) {
        if (!fits(type)) {
            return false;
        }
        long sign = negative ? -1 : 0;
        if (type.isWideDecimal()) {
            to.append128((high ^ sign) - (low == 0 ? sign : 0), (low ^ sign) - sign);
        } else {
            to.appendLong((low ^ sign) - sign);
        }
        return true;
    }

    private boolean fits(Type type) {
        if (type.kind() != Type.Kind.DECIMAL) {
            return smallMagnitude() >= 0 && (!type.isNarrow() || low <= Integer.MAX_VALUE);
        }
        WideNumber limit = POWERS_OF_TEN[type.size()];
        return !overflowed && (high != limit.high ? high < limit.high : Long.compareUnsigned(low, limit.low) < 0);
    }

    private WideNumber grow(long moreHigh, long moreLow) {
        low += moreLow;
        high += moreHigh + (Long.compareUnsigned(low, moreLow) < 0 ? 1 : 0);
        overflowed |= high < 0;
        return this;
    }

    /** The factor is unsigned. */
    private WideNumber times(long factor) {
        long upper = high * factor;
        long carry = highOfProduct(low, factor);
        overflowed |= highOfProduct(high, factor) != 0 || (upper | carry | (upper + carry)) < 0;
        high = upper + carry;
        low *= factor;
        return this;
    }

    private static long highOfProduct(long first, long second) {
        return Math.multiplyHigh(first, second) + (first >> 63 & second) + (second >> 63 & first);
    }
}
