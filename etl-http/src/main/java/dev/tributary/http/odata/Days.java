package dev.tributary.http.odata;

import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.http.odata.DateColumns.Kind;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the day that a value with a time stands for, and the times that a day in a filter stands for.
 *
 * @param kinds by a column's name
 * @param zone the one in which an instant has its day
 */
record Days(Function<String, Kind> kinds, @Nullable ZoneId zone) {
    static final int LENGTH = "2024-01-31".length();

    private static final String SET_ZONE = "Set time-zone on the source to that of its users, like Europe/Berlin";
    /** Midnight in UTC-10 to UTC-12 is also midnight of the next day in UTC+14 to UTC+12. */
    private static final Duration FIRST_IN_DOUBT = Duration.ofHours(10);

    private static final Duration LAST_IN_DOUBT = Duration.ofHours(12);
    private static final Duration STEP_OF_ZONES = Duration.ofMinutes(15);

    /** Text, which is passed over, or a column of the table itself that is compared with a day. */
    private static final Pattern COMPARISON = Pattern.compile(
            "'[^']*'|(?<![\\w/])(\\w+)\\s+(eq|ne|gt|ge|lt|le)\\s+('?)(\\d{4}-\\d\\d-\\d\\d)(T00:00(?::00(?:\\.0+)?)?Z)?\\3(?![\\w:])");

    /** Anything but a time with an offset is returned as it is, for the column's type to judge. */
    String dayOf(String column, String value) throws BadValue {
        if (zone == null && value.endsWith("T00:00:00Z")) {
            return value.substring(0, value.indexOf('T'));
        }
        OffsetDateTime time;
        try {
            time = OffsetDateTime.parse(value);
        } catch (DateTimeException other) {
            return value;
        }
        Kind kind = kinds.apply(column);
        return switch (kind) {
            case DAY, CLOCK_DAY, CLOCK -> time.toLocalDate().toString();
            case LOCAL_DAY, INSTANT ->
                (zone != null ? time.atZoneSameInstant(zone).toLocalDate() : dayThatBeginsAt(time, kind)).toString();
            case UNKNOWN ->
                throw refusal(
                        "Dataverse did not say whether the column is in UTC. Let the application's role read the definitions of tables, or declare a timestamp");
        };
    }

    private static LocalDate dayThatBeginsAt(OffsetDateTime time, Kind kind) throws BadValue {
        Duration sinceMidnight = Duration.ofNanos(time.toLocalTime().toNanoOfDay());
        boolean isMidnightSomewhere = kind == Kind.LOCAL_DAY && sinceMidnight.toNanos() % STEP_OF_ZONES.toNanos() == 0;
        if (sinceMidnight.isZero() || (isMidnightSomewhere && sinceMidnight.compareTo(FIRST_IN_DOUBT) < 0)) {
            return time.toLocalDate();
        }
        if (isMidnightSomewhere && sinceMidnight.compareTo(LAST_IN_DOUBT) > 0) {
            return time.toLocalDate().plusDays(1);
        }
        throw refusal("its day depends on the time zone. " + SET_ZONE + ", or declare a timestamptz");
    }

    private static BadValue refusal(String reason) {
        return new BadValue(ErrorCode.CONVERSION, "has a time, and " + reason);
    }

    /** The same filter, in which a Date Only column is compared by its day. */
    String inFilter(String filter) {
        return COMPARISON
                .matcher(filter)
                .replaceAll(found -> Matcher.quoteReplacement(found.group(1) == null ? found.group() : byDay(found)));
    }

    private String byDay(MatchResult comparison) {
        String column = comparison.group(1);
        Kind kind = kinds.apply(column);
        if (kind == Kind.DAY) {
            return column + " " + comparison.group(2) + " " + comparison.group(4);
        }
        if (comparison.group(5) != null || (kind != Kind.CLOCK_DAY && kind != Kind.LOCAL_DAY)) {
            return comparison.group();
        }
        ZoneId clock = kind == Kind.CLOCK_DAY ? ZoneOffset.UTC : zone;
        if (clock == null) {
            throw new Mistake("filter compares " + column
                    + " with a day, but Dataverse keeps it as an instant, since it is User Local. " + SET_ZONE + ".");
        }
        LocalDate day;
        try {
            day = LocalDate.parse(comparison.group(4));
        } catch (DateTimeException impossible) {
            throw new Mistake(comparison.group(4) + " in filter is not a date. Correct it.");
        }
        String range = switch (comparison.group(2)) {
            case "ge" -> "%1$s ge %2$s";
            case "gt" -> "%1$s ge %3$s";
            case "lt" -> "%1$s lt %2$s";
            case "le" -> "%1$s lt %3$s";
            case "eq" -> "(%1$s ge %2$s and %1$s lt %3$s)";
            default -> "(%1$s lt %2$s or %1$s ge %3$s or %1$s eq null)";
        };
        return range.formatted(
                column,
                day.atStartOfDay(clock).toInstant(),
                day.plusDays(1).atStartOfDay(clock).toInstant());
    }
}
