package dev.tributary.excel.cells;

import dev.tributary.data.value.Ticks;

/** How a workbook counts days. Times are in milliseconds, the finest that Excel shows or takes. */
public enum DateSystem {
    /** Day 1 is 1 January 1900, and day 60 is a 29 February that never was. */
    FROM_1900(-25_569, 61),
    FROM_1904(-24_107, 0);

    public static final long MILLIS_PER_DAY = 86_400_000;
    public static final long TICKS_PER_MILLI = Ticks.PER_SECOND / 1000;
    static final long NO_DATE = Long.MIN_VALUE;

    private static final long END_OF_9999 = 2_932_897 * MILLIS_PER_DAY;

    private final int dayZero;
    private final int firstSureDay;

    DateSystem(int dayZero, int firstSureDay) {
        this.dayZero = dayZero;
        this.firstSureDay = firstSureDay;
    }

    /** By the attribute {@code date1904}. */
    public static DateSystem of(String is1904) {
        return is1904.equals("1") || is1904.equals("true") ? FROM_1904 : FROM_1900;
    }

    static long toMillis(double days) {
        return Math.round(days * MILLIS_PER_DAY);
    }

    /** The milliseconds since 1970 of a serial number in milliseconds, or {@link #NO_DATE}. */
    long toMoment(long serial) {
        long day = Math.floorDiv(serial, MILLIS_PER_DAY);
        if (day < (this == FROM_1900 ? 1 : 0)
                || day == firstSureDay - 1
                || serial >= END_OF_9999 - dayZero * MILLIS_PER_DAY) {
            return NO_DATE;
        }
        return serial + (dayZero + (day < firstSureDay ? 1 : 0)) * MILLIS_PER_DAY;
    }

    /** The serial number of a day since 1970, or -1 if it has none on which all spreadsheets agree. */
    public long toSerialDay(long epochDay) {
        return epochDay - dayZero < firstSureDay ? -1 : epochDay - dayZero;
    }
}
