package dev.tributary.excel.read;

import dev.tributary.data.Type;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.excel.cells.LongFormatter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/** Writes a cell's number at Excel's 15 digits, which drops the noise of binary arithmetic. For one thread. */
final class NumberText {
    private static final int DIGITS = 15;
    private static final MathContext ROUNDING = new MathContext(DIGITS);

    /** A scaled value is off by 1/16 at most, so one that is this near a whole number rounds to it. */
    private static final double SURELY_NEAREST = 0.43;

    private final LongFormatter floats = new LongFormatter(Type.FLOAT64);
    private final LongFormatter[] decimals = new LongFormatter[Type.LONG_DIGITS + 1];

    NumberText() {
        Arrays.setAll(decimals, scale -> new LongFormatter(Type.decimal(Type.LONG_DIGITS, scale)));
    }

    /** A whole number that a double holds exactly keeps its sixteenth digit, since it may be an identifier. */
    int write(double value, byte[] out, int at) {
        double size = Math.abs(value);
        if (size < 0x1p53 && value == Math.rint(value)) {
            return decimals[0].write((long) value, out, at);
        }
        if (size >= 1e-4 && size < 1e14) {
            int scale = 1;
            while (scale < Type.LONG_DIGITS && size * ExactNumbers.powerOfTen(scale) < 1e14) {
                scale++;
            }
            double scaled = value * ExactNumbers.powerOfTen(scale);
            if (Math.abs(scaled - Math.rint(scaled)) < SURELY_NEAREST) {
                return withoutTrailingZeros(out, decimals[scale].write((long) Math.rint(scaled), out, at));
            }
        }
        double rounded = new BigDecimal(value).round(ROUNDING).doubleValue();
        return floats.write(Double.doubleToLongBits(Double.isFinite(rounded) ? rounded : value), out, at);
    }

    private static int withoutTrailingZeros(byte[] out, int end) {
        int last = end - 1;
        while (out[last] == '0') {
            last--;
        }
        return out[last] == '.' ? last : last + 1;
    }
}
