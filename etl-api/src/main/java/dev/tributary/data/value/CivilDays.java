package dev.tributary.data.value;

import dev.tributary.spec.Internal;
import java.time.Month;
import java.time.Year;

/**
 * Gregorian dates of the years 1 to 9999 as days since 1970. {@code LocalDate} does the same with an object and
 * several unpredictable branches for each value. Years here begin in March, which puts the leap day last.
 */
@Internal
public final class CivilDays {
    private static final int MARCH_OF_YEAR_ZERO = -719_468;
    private static final int DAYS_IN_400_YEARS = 146_097;
    private static final int DAYS_IN_4_YEARS = 1461;
    private static final byte[] FEWEST_DAYS = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

    private CivilDays() {}

    public static int lengthOfMonth(int year, int month) {
        return Month.of(month).length(Year.isLeap(year));
    }

    /** Whether the month has that day. The year is not checked. */
    public static boolean isDay(int year, int month, int day) {
        return month >= 1
                && month <= 12
                && day >= 1
                && (day <= FEWEST_DAYS[month] || day <= lengthOfMonth(year, month));
    }

    public static int toEpochDay(int year, int month, int day) {
        int beforeMarch = (month - 3) >>> 31;
        int years = year - beforeMarch;
        int months = month - 3 + 12 * beforeMarch;
        // Each product and shift is a division, exact in this range: by 100, and then 153 days for each 5 months.
        int centuries = (years * 5243) >> 19;
        return years * 365
                + (years >> 2)
                - centuries
                + (centuries >> 2)
                + ((979 * months + 15) >> 5)
                + day
                - 1
                + MARCH_OF_YEAR_ZERO;
    }

    /** The date as the number 20240131. */
    public static int toDigits(int epochDay) {
        int quarters = 4 * (epochDay - MARCH_OF_YEAR_ZERO) + 3;
        int quartersOfCentury = quarters % DAYS_IN_400_YEARS | 3;
        int dayOfYear = quartersOfCentury % DAYS_IN_4_YEARS / 4;
        int months = (5 * dayOfYear + 2) / 153;
        int beforeMarch = (9 - months) >>> 31;
        int year = quarters / DAYS_IN_400_YEARS * 100 + quartersOfCentury / DAYS_IN_4_YEARS + beforeMarch;
        return year * 10_000 + (months + 3 - 12 * beforeMarch) * 100 + dayOfYear - (153 * months + 2) / 5 + 1;
    }
}
