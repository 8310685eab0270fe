package dev.tributary.excel.xlsx;

import dev.tributary.excel.cells.DateSystem;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import tools.jackson.core.io.NumberInput;

/** Reads numbers and dates as the XML of a sheet spells them. */
final class StoredValues {

    private final byte[] bytes;
    private char[] letters = new char[32];

    StoredValues(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Up to nine digits, or -1. */
    int count(int from, int to) {
        int value = 0;
        for (int at = from; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return to > from && to - from <= 9 ? value : -1;
    }

    /** NaN if it is not a number. */
    double number(int from, int to) {
        if (letters.length < to - from) {
            letters = new char[to - from];
        }
        for (int at = from; at < to; at++) {
            letters[at - from] = (char) bytes[at];
        }
        try {
            return NumberInput.parseDouble(letters, 0, to - from, true);
        } catch (NumberFormatException malformed) {
            return Double.NaN;
        }
    }

    /** An ISO 8601 date, perhaps with a time, in milliseconds since 1970. */
    static long moment(String iso) {
        int time = iso.indexOf('T');
        long day = LocalDate.parse(time < 0 ? iso : iso.substring(0, time)).toEpochDay();
        return day * DateSystem.MILLIS_PER_DAY + (time < 0 ? 0 : elapsed(iso.substring(time)));
    }

    /** An ISO 8601 time or duration in milliseconds. Excel writes seconds with all the noise of a double. */
    static long elapsed(String iso) {
        int from = iso.startsWith("T") ? 1 : 0;
        int to = iso.endsWith("Z") || iso.endsWith("S") ? iso.length() - 1 : iso.length();
        int point = iso.indexOf('.');
        String digits = iso.substring(from, point < 0 ? to : Math.min(to, point + 10));
        long nanos = iso.contains("P")
                ? Duration.parse(iso.endsWith("S") ? digits + "S" : digits).toNanos()
                : LocalTime.parse(digits).toNanoOfDay();
        return Math.floorDiv(nanos + 500_000, 1_000_000);
    }
}
