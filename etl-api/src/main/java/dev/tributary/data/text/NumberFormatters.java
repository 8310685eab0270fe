package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.WideNumber;
import java.math.BigDecimal;
import tools.jackson.core.io.NumberOutput;

/** A decimal keeps its scale, and a float has the fewest digits that read back. */
final class NumberFormatters {
    private NumberFormatters() {}

    static TextFormatter of(Type type) {
        if (type.kind() == Type.Kind.FLOAT64) {
            return new Floats();
        }
        if (type.isWideDecimal()) {
            return new WideDecimals(type);
        }
        return type.scale() == 0 ? new Integers() : new Decimals(type.scale());
    }

    private static int writeDecimal(long unscaled, int scale, byte[] out, int at) {
        if (scale == 0) {
            return Digits.writeSigned(unscaled, out, at);
        }
        out[at] = '-';
        long size = Math.abs(unscaled);
        long unit = ExactNumbers.powerOfTen(scale);
        long whole = size / unit;
        int point = Digits.write(whole, out, unscaled < 0 ? at + 1 : at);
        out[point] = '.';
        return Digits.writeFixed(size - whole * unit, scale, out, point + 1);
    }

    private static final class Integers extends TextFormatter {
        @Override
        public int write(Vector values, int row, byte[] out, int at) {
            return Digits.writeSigned(values.getLong(row), out, at);
        }
    }

    private static final class Decimals extends TextFormatter {
        private final int scale;

        Decimals(int scale) {
            this.scale = scale;
        }

        @Override
        public int write(Vector values, int row, byte[] out, int at) {
            return writeDecimal(values.getLong(row), scale, out, at);
        }
    }

    private static final class WideDecimals extends TextFormatter {
        private final Type type;

        WideDecimals(Type type) {
            this.type = type;
        }

        @Override
        public int write(Vector values, int row, byte[] out, int at) {
            long high = Words.getBigEndian(values.bytes(), values.start(row));
            long low = Words.getBigEndian(values.bytes(), values.start(row) + Long.BYTES);
            if (high == low >> 63 && low != Long.MIN_VALUE && type.scale() <= Type.LONG_DIGITS) {
                return writeDecimal(low, type.scale(), out, at);
            }
            out[at] = '-';
            int start = high < 0 ? at + 1 : at;
            int end = writeMagnitude(new WideNumber().set(high, low), type.scale() + 1, out, start);
            if (type.scale() == 0) {
                return end;
            }
            int point = end - type.scale();
            System.arraycopy(out, point, out, point + 1, type.scale());
            out[point] = '.';
            return end + 1;
        }

        private static int writeMagnitude(WideNumber number, int leastDigits, byte[] out, int at) {
            long small = number.smallMagnitude();
            if (small >= 0 && leastDigits <= Type.LONG_DIGITS) {
                return small < ExactNumbers.powerOfTen(leastDigits)
                        ? Digits.writeFixed(small, leastDigits, out, at)
                        : Digits.write(small, out, at);
            }
            int last = number.removeDigits(Long.BYTES);
            return Digits.writeFixed(
                    last, Long.BYTES, out, writeMagnitude(number, Math.max(1, leastDigits - Long.BYTES), out, at));
        }
    }

    private static final class Floats extends TextFormatter {
        @Override
        public int write(Vector values, int row, byte[] out, int at) {
            double value = values.getDouble(row);
            if (!Double.isFinite(value)) {
                return writeAscii(Double.toString(value), out, at);
            }
            if (value == 0) {
                return writeAscii(values.getLong(row) == 0 ? "0" : "-0", out, at);
            }
            if (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7) {
                // Here Java's own form has no exponent.
                int end = NumberOutput.outputDouble(value, out, at);
                return out[end - 1] == '0' ? end - ".0".length() : end;
            }
            BigDecimal shortest = ExactNumbers.shortest(value);
            // BigDecimal itself turns to an exponent below 0.000001.
            boolean plain = Math.abs(value) >= 1 && Math.abs(value) < 1e21;
            return writeAscii(plain ? shortest.toPlainString() : shortest.toString(), out, at);
        }
    }
}
