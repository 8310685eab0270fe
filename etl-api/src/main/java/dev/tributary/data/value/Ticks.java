package dev.tributary.data.value;

import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;

/** Times are counted in ticks of 100 ns, as in SQL Server. */
public final class Ticks {
    static final int NANOS = 100;
    public static final int FRACTION_DIGITS = 7;
    public static final long PER_SECOND = 10_000_000;
    public static final long PER_DAY = 86_400 * PER_SECOND;

    private static final long FIRST = CivilDays.toEpochDay(1, 1, 1) * PER_DAY;
    private static final long END = (CivilDays.toEpochDay(9999, 12, 31) + 1) * PER_DAY;

    private Ticks() {}

    /** The same moment, if a timestamp holds it. */
    public static long inRange(long moment) throws BadValue {
        if (moment < FIRST || moment >= END) {
            throw outOfRange();
        }
        return moment;
    }

    public static BadValue outOfRange() {
        return new BadValue(ErrorCode.OVERFLOW, "is outside the years 1 to 9999");
    }
}
