package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.value.CivilDays;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Ticks;
import java.nio.charset.StandardCharsets;

/**
 * Reads 2024-01-31, 13:05:00.25, and the two together with a space or T between and perhaps Z or +01:00 after. Writes
 * them with a space, a fraction only where there is one, and +00:00.
 */
final class IsoDates extends Scanner {
    static final String UTC = "+00:00";

    private static final long BAD = Long.MIN_VALUE;
    private static final int DATE_LENGTH = 10;
    private static final int TIME_LENGTH = 8;
    private static final int OFFSET_LENGTH = 6;
    private static final long DASH_PLACES = 0xFF0000FF00000000L;
    private static final long DASHES = DASH_PLACES & Words.repeat((byte) '-');
    private static final byte[] UTC_BYTES = UTC.getBytes(StandardCharsets.US_ASCII);

    private final Type.Kind kind;

    IsoDates(Type type) {
        kind = type.kind();
    }

    @Override
    Spelling appendRows(Vector text, int end, VectorBuilder out) {
        return super.appendRows(text, end, out);
    }

    @Override
    Spelling append(byte[] text, int from, int to, VectorBuilder out) {
        return switch (kind) {
            case DATE -> accept(to - from == DATE_LENGTH ? day(text, from) : BAD, true, out);
            case TIME -> accept(time(text, from, to), isOurTime(text, from, to), out);
            case TIMESTAMP -> accept(timestamp(text, from, to), isOurTimestamp(text, from, to), out);
            default -> {
                int zone = to - OFFSET_LENGTH;
                boolean isOurs = isOurTimestamp(text, from, zone) && Words.startsWith(text, zone, to, UTC_BYTES);
                yield accept(instant(text, from, to), isOurs, out);
            }
        };
    }

    private static Spelling accept(long value, boolean isOurs, VectorBuilder out) {
        if (value == BAD) {
            return Spelling.UNKNOWN;
        }
        out.appendLong(value);
        return Spelling.oursIf(isOurs);
    }

    private static boolean isOurTime(byte[] text, int from, int to) {
        return to - from == TIME_LENGTH || text[to - 1] != '0';
    }

    private static boolean isOurTimestamp(byte[] text, int from, int to) {
        return to - from > DATE_LENGTH
                && text[from + DATE_LENGTH] == ' '
                && isOurTime(text, from + DATE_LENGTH + 1, to);
    }

    private static long day(byte[] text, int at) {
        long head = Words.get(text, at);
        long digits =
                (head & 0xFFFFFFFFL) | ((head >>> 8) & (0xFFFFL << 32)) | (Words.get(text, at + 2) & (0xFFFFL << 48));
        long pairs = Digits.readPairs(digits);
        int year = (int) (pairs & 0xFF) * 100 + (int) ((pairs >>> 16) & 0xFF);
        int month = (int) (pairs >>> 32) & 0xFF;
        int day = (int) (pairs >>> 48);
        boolean isDate = pairs >= 0 && (head & DASH_PLACES) == DASHES && year > 0 && CivilDays.isDay(year, month, day);
        return isDate ? CivilDays.toEpochDay(year, month, day) : BAD;
    }

    private static long time(byte[] text, int from, int to) {
        int places = to - from - TIME_LENGTH - 1;
        if (places < -1 || places > Ticks.FRACTION_DIGITS || text[from + 2] != ':' || text[from + 5] != ':') {
            return BAD;
        }
        int hour = twoDigits(text, from);
        int minute = twoDigits(text, from + 3);
        int second = twoDigits(text, from + 6);
        if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
            return BAD;
        }
        long ticks = (hour * 3600L + minute * 60L + second) * Ticks.PER_SECOND;
        if (places < 0) {
            return ticks;
        }
        long fraction = Digits.read(text, to - places, places);
        return fraction < 0 || text[from + TIME_LENGTH] != '.'
                ? BAD
                : ticks + fraction * ExactNumbers.powerOfTen(Ticks.FRACTION_DIGITS - places);
    }

    private static long timestamp(byte[] text, int from, int to) {
        if (to - from <= DATE_LENGTH || (text[from + DATE_LENGTH] != ' ' && text[from + DATE_LENGTH] != 'T')) {
            return BAD;
        }
        long day = day(text, from);
        long time = time(text, from + DATE_LENGTH + 1, to);
        return day == BAD || time == BAD ? BAD : day * Ticks.PER_DAY + time;
    }

    private static long instant(byte[] text, int from, int to) {
        if (text[to - 1] == 'Z') {
            return timestamp(text, from, to - 1);
        }
        int sign = to - OFFSET_LENGTH;
        long local = timestamp(text, from, sign);
        // An offset can move a moment out of the first or the last year, so those take the general path.
        if (local == BAD || text[from] == '0' || text[from] == '9' || text[sign + 3] != ':') {
            return BAD;
        }
        int hours = twoDigits(text, sign + 1);
        int minutes = twoDigits(text, sign + 4);
        if ((hours | minutes) < 0 || hours > 17 || minutes > 59 || (text[sign] != '+' && text[sign] != '-')) {
            return BAD;
        }
        long offset = (hours * 3600L + minutes * 60L) * Ticks.PER_SECOND;
        return text[sign] == '+' ? local - offset : local + offset;
    }

    /** Negative unless both bytes are digits. */
    private static int twoDigits(byte[] text, int at) {
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
    }

    static int writeDate(int epochDay, byte[] out, int at) {
        long digits = Digits.eight(CivilDays.toDigits(epochDay));
        long dashes = (long) '-' << 32 | (long) '-' << 56;
        Words.put(out, at, (digits & 0xFFFFFFFFL) | (digits & 0xFFFFL << 32) << 8 | dashes);
        Words.put(out, at + Long.BYTES, digits >>> 48);
        return at + 10;
    }

    static int writeTime(long ticks, byte[] out, int at) {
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

    static int writeTimestamp(long ticks, byte[] out, int at) {
        int end = writeDate((int) Math.floorDiv(ticks, Ticks.PER_DAY), out, at);
        out[end] = ' ';
        return writeTime(Math.floorMod(ticks, Ticks.PER_DAY), out, end + 1);
    }
}
