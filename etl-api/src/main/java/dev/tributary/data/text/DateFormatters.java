package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.value.CivilDays;
import dev.tributary.data.value.Ticks;

/** Writes 2024-01-31 13:05:00, with a fraction only where there is one, and +00:00 after an instant. */
final class DateFormatters {
    private DateFormatters() {}

    static TextFormatter of(Type type) {
        return switch (type.kind()) {
            case DATE ->
                new TextFormatter() {
                    @Override
                    public int write(Vector values, int row, byte[] out, int at) {
                        return writeDate((int) values.getLong(row), out, at);
                    }
                };
            case TIME ->
                new TextFormatter() {
                    @Override
                    public int write(Vector values, int row, byte[] out, int at) {
                        return writeTime(values.getLong(row), out, at);
                    }
                };
            case TIMESTAMP ->
                new TextFormatter() {
                    @Override
                    public int write(Vector values, int row, byte[] out, int at) {
                        return writeTimestamp(values.getLong(row), out, at);
                    }
                };
            default ->
                new TextFormatter() {
                    @Override
                    public int write(Vector values, int row, byte[] out, int at) {
                        return writeAscii("+00:00", out, writeTimestamp(values.getLong(row), out, at));
                    }
                };
        };
    }

    static TextFormatter of(Type type, DateLayout layout) {
        long unit = type.kind() == Type.Kind.DATE ? Ticks.PER_DAY : 1;
        long mostBytes = layout.mostBytes();
        return new TextFormatter() {
            @Override
            public int write(Vector values, int row, byte[] out, int at) {
                return layout.write(values.getLong(row) * unit, out, at);
            }

            @Override
            public long mostBytes(Vector values) {
                return mostBytes * values.size();
            }
        };
    }

    private static int writeDate(int epochDay, byte[] out, int at) {
        long digits = Digits.eight(CivilDays.toDigits(epochDay));
        long dashes = (long) '-' << 32 | (long) '-' << 56;
        Words.put(out, at, (digits & 0xFFFFFFFFL) | (digits & 0xFFFFL << 32) << 8 | dashes);
        Words.put(out, at + Long.BYTES, digits >>> 48);
        return at + 10;
    }

    private static int writeTime(long ticks, byte[] out, int at) {
        int seconds = (int) (ticks / Ticks.PER_SECOND);
        long digits = Digits.eight(seconds / 3600 * 1_000_000 + seconds / 60 % 60 * 1000 + seconds % 60);
        // The gaps between the three numbers hold '0', and ':' is ten further on.
        Words.put(out, at, digits + (10L << 16 | 10L << 40));
        long fraction = ticks % Ticks.PER_SECOND;
        if (fraction == 0) {
            return at + Long.BYTES;
        }
        out[at + Long.BYTES] = '.';
        int end = Digits.writeFixed(fraction, Ticks.FRACTION_DIGITS, out, at + Long.BYTES + 1);
        while (out[end - 1] == '0') {
            end--;
        }
        return end;
    }

    private static int writeTimestamp(long ticks, byte[] out, int at) {
        int end = writeDate((int) Math.floorDiv(ticks, Ticks.PER_DAY), out, at);
        out[end] = ' ';
        return writeTime(Math.floorMod(ticks, Ticks.PER_DAY), out, end + 1);
    }
}
