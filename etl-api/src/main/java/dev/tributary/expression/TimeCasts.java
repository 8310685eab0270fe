package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;

/** Conversions between dates, times and timestamps. */
final class TimeCasts {
    static final String TO_DROP_THE_TIME = " (the expression (DT_DBDATE)x drops it)";

    private TimeCasts() {}

    /** Only a {@code loose} conversion drops a date or a time of day, or takes a moment without a zone to be in UTC. */
    static Term convert(Site site, Term value, Type to, boolean loose) {
        Type from = value.type;
        if (from.equals(to)) {
            return value;
        }
        if (!loose && (to.equals(Type.TIME) || to.equals(Type.TIMESTAMPTZ) || from.equals(Type.TIMESTAMPTZ))) {
            throw site.mistake(from.withArticle() + " cannot become " + to.withArticle() + " as it is. "
                    + (to.equals(Type.TIME)
                            ? "Write (DT_DBTIME2,7)x for its time of day."
                            : "Name the zone, with TO_ZONE(x, 'UTC') or FROM_ZONE(x, 'Europe/Berlin')."));
        }
        if (from.equals(Type.TIME)) {
            Term today = site.compute(
                    Type.TIMESTAMP,
                    row -> row.give(row.held(1) - Math.floorMod(row.held(1), Ticks.PER_DAY) + row.held(0)),
                    value,
                    site.variable(Context.RUN_STARTED));
            return convert(site, today, to, true);
        }
        long factor = from.equals(Type.DATE) ? Ticks.PER_DAY : 1;
        Kernel kernel = switch (to.kind()) {
            case TIME -> row -> row.give(Math.floorMod(row.held(0) * factor, Ticks.PER_DAY));
            case DATE ->
                row -> {
                    if (!loose && row.held(0) % Ticks.PER_DAY != 0) {
                        throw new BadValue(
                                ErrorCode.TRUNCATION, "has a time of day, which a date cannot hold" + TO_DROP_THE_TIME);
                    }
                    row.give(Math.floorDiv(row.held(0), Ticks.PER_DAY));
                };
            default -> row -> row.give(row.held(0) * factor);
        };
        Term converted = site.compute(to, kernel, value);
        return loose ? converted : site.fold(new Lossless(to, converted, value));
    }
}
