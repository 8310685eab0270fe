package dev.tributary.expression.function;

import dev.tributary.data.value.Ticks;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/** A zone's offsets in ticks. It remembers those of the days on which the clocks do not change. Safe for any thread. */
final class ZoneOffsets {
    /** Stands for the offset within a day of a change. */
    static final long CHANGING = Long.MIN_VALUE;

    private static final int REMEMBERED_DAYS = 1 << 14;
    private static final long SECONDS_PER_DAY = Ticks.PER_DAY / Ticks.PER_SECOND;

    private final ZoneRules rules;
    private final @Nullable Day[] days = new Day[REMEMBERED_DAYS];

    private record Day(long number, long offset) {}

    ZoneOffsets(ZoneId zone) {
        rules = zone.getRules();
    }

    /** No offset is as long as a day, so it does not matter whether the moment is in UTC or on the zone's clock. */
    long around(long moment) {
        long number = Math.floorDiv(moment, Ticks.PER_DAY);
        int slot = (int) number & (REMEMBERED_DAYS - 1);
        Day day = days[slot];
        if (day == null || day.number != number) {
            day = new Day(number, steadyOffset(number));
            days[slot] = day;
        }
        return day.offset;
    }

    private long steadyOffset(long day) {
        Instant before = Instant.ofEpochSecond((day - 1) * SECONDS_PER_DAY);
        ZoneOffsetTransition next = rules.nextTransition(before);
        return next == null || next.toEpochSecond() > (day + 2) * SECONDS_PER_DAY
                ? rules.getOffset(before).getTotalSeconds() * Ticks.PER_SECOND
                : CHANGING;
    }
}
