package dev.tributary.expression.check;

import dev.tributary.data.Type;
import dev.tributary.data.value.Floats;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.expression.eval.Constant;
import dev.tributary.expression.syntax.SourceSpan;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;

/** Gives a written number its type: the narrowest integer, an exact decimal, or with an exponent a float. */
public final class NumberLiterals {
    private NumberLiterals() {}

    public static Constant read(String written, SourceSpan at) {
        String text = written.toLowerCase(Locale.ROOT);
        boolean isHex = text.contains("x");
        String digits = text.replaceFirst(isHex ? "[ul]+$" : "[ulf]+$", "");
        String suffix = text.substring(digits.length());
        if (!isHex && (digits.contains("e") || suffix.equals("f") || (digits.contains(".") && !suffix.isEmpty()))) {
            return Constant.of(at, Type.FLOAT64, real(digits, at), true);
        }
        BigDecimal value =
                isHex ? new BigDecimal(new BigInteger(digits.replace("0x", ""), 16)) : new BigDecimal(digits);
        int bits = value.unscaledValue().bitLength();
        if (!digits.contains(".") && bits < Long.SIZE) {
            return Constant.of(at, bits < Integer.SIZE && suffix.isEmpty() ? Type.INT32 : Type.INT64, value, true);
        }
        int size = Math.max(value.precision(), value.scale());
        if (size > Type.MOST_DIGITS) {
            throw at.mistake("a decimal has at most 38 digits. Shorten it, or add an exponent to make it a float64.");
        }
        return Constant.of(at, Type.decimal(size, value.scale()), value, true);
    }

    private static double real(String digits, SourceSpan at) {
        try {
            return Floats.ofWritten(new BigDecimal(digits));
        } catch (BadValue misfit) {
            throw at.mistake("that " + misfit.getMessage() + ". Correct it.");
        } catch (NumberFormatException hugeExponent) {
            throw at.mistake("that is beyond the range of a float64. Correct it.");
        }
    }
}
