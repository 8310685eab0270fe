package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.value.CivilDays;
import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** The functions on dates and times. None depends on the machine's zone. */
final class DateFunctions {
    private static final long FIRST = CivilDays.toEpochDay(1, 1, 1) * Ticks.PER_DAY;
    private static final long END = (CivilDays.toEpochDay(9999, 12, 31) + 1) * Ticks.PER_DAY;

    private DateFunctions() {}

    static Term bind(BuiltIn function, Site site, List<Term> arguments) {
        return switch (function) {
            case GETDATE, GETUTCDATE ->
                TimeCasts.convert(site, site.variable(Context.RUN_STARTED), Type.TIMESTAMP, true);
            case DAY, MONTH, YEAR -> part(site, DatePart.parse(function.name()), arguments.get(0));
            case TO_ZONE, FROM_ZONE -> zoned(site, function == BuiltIn.TO_ZONE, arguments.get(0), arguments.get(1));
            default -> byPart(function, site, arguments);
        };
    }

    static void give(Cursor row, long moment) throws BadValue {
        if (moment < FIRST || moment >= END) {
            throw outOfRange();
        }
        row.give(moment);
    }

    static BadValue outOfRange() {
        return new BadValue(ErrorCode.OVERFLOW, "is outside the years 1 to 9999");
    }

    private static Term byPart(BuiltIn function, Site site, List<Term> arguments) {
        String name = site.fixedText(arguments.get(0), "a date part");
        Term last = arguments.get(arguments.size() - 1);
        Type moved = last.type.equals(Type.TIMESTAMPTZ) ? last.type : Type.TIMESTAMP;
        if (name == null) {
            return Casts.withoutFormat(function == BuiltIn.DATEADD ? moved : Type.INT32);
        }
        DatePart part = site.placing(() -> DatePart.parse(name));
        if (function == BuiltIn.DATEPART) {
            return part(site, part, last);
        }
        Term first = arguments.get(1);
        if (function == BuiltIn.DATEADD) {
            return site.compute(
                    moved,
                    row -> give(row, part.add(row.held(0), row.held(1))),
                    site.integer(first),
                    site.moment(last));
        }
        boolean ofTimes = part.isWithinADay() && first.type.equals(Type.TIME) && last.type.equals(Type.TIME);
        return site.compute(
                Type.INT32,
                row -> {
                    long boundaries = part.count(row.held(1)) - part.count(row.held(0));
                    if (!row.tryGive(boundaries)) {
                        row.giveValue(boundaries);
                    }
                },
                ofTimes ? first : site.moment(first),
                ofTimes ? last : site.moment(last));
    }

    private static Term part(Site site, DatePart part, Term value) {
        boolean ofTime = part.isWithinADay() && value.type.equals(Type.TIME);
        return site.compute(Type.INT32, row -> row.give(part.of(row.held(0))), ofTime ? value : site.moment(value));
    }

    private static Term zoned(Site site, boolean toLocal, Term value, Term zoneName) {
        Term moment = toLocal && value.type.isText() && value instanceof Constant
                ? site.widen(value, Type.TIMESTAMPTZ)
                : site.moment(value);
        if (moment.type.equals(Type.TIMESTAMPTZ) != toLocal) {
            throw site.mistake("TO_ZONE takes a timestamptz and FROM_ZONE a timestamp, but this is "
                    + value.type.withArticle() + ". Use the other.");
        }
        Type type = toLocal ? Type.TIMESTAMP : Type.TIMESTAMPTZ;
        String name = site.fixedText(zoneName, "a zone");
        if (name == null) {
            return Casts.withoutFormat(type);
        }
        ZoneId zone = site.placing(() -> site.context().style().zones().named(name));
        ZoneOffsets offsets = new ZoneOffsets(zone);
        return site.compute(
                type,
                row -> {
                    long offset = offsets.around(row.held(0));
                    if (offset == ZoneOffsets.CHANGING) {
                        row.giveValue(toLocal ? toLocal(row, zone) : fromLocal(row, zone));
                    } else {
                        give(row, toLocal ? row.held(0) + offset : row.held(0) - offset);
                    }
                },
                moment);
    }

    private static LocalDateTime toLocal(Cursor row, ZoneId zone) {
        return ((OffsetDateTime) row.value(0)).atZoneSameInstant(zone).toLocalDateTime();
    }

    private static OffsetDateTime fromLocal(Cursor row, ZoneId zone) throws BadValue {
        LocalDateTime local = (LocalDateTime) row.value(0);
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            throw Kernel.invalid("is a time that the clocks " + (offsets.isEmpty() ? "skipped" : "showed twice"));
        }
        return local.atOffset(offsets.get(0));
    }
}
