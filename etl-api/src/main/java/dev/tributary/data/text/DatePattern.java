package dev.tributary.data.text;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Mistake;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times by a pattern of {@link DateTimeFormatter}, strictly: there is no 30 February. */
final class DatePattern implements Syntax {
    /** Ends a message about a format that cannot be used. */
    static final String ADVICE =
            ". Write it like dd/MM/yyyy HH:mm:ss, where MM is the month, mm the minute and HH the hour from 0 to 23.";

    /** Two digits mean 1950 to 2049, as in SQL Server. Java would put a birth in 85 in 2085. */
    private static final int FIRST_SHORT_YEAR = 1950;

    private static final Pattern QUOTED_OR_YEAR = Pattern.compile("'[^']*'|y+|u+");

    private static final Pattern QUOTED_OR_ZONE = Pattern.compile("'[^']*'|(z+|v+|VV)");

    /** Takes the place of the zone's name, in the pattern and in the text, since the JDK would misread that. */
    private static final String ZONE = "\uFFFC";

    private static final int LONGEST_ZONE = 100;

    private final String format;
    private final DateTimeFormatter pattern;
    private final ZoneReader zones;

    /** The pattern up to the zone's name, if it has one. */
    private final @Nullable DateTimeFormatter beforeZone;

    DatePattern(Type type, String format, TextStyle style) {
        this.format = format;
        zones = new ZoneReader(style);
        Locale locale = style.language();
        String marked = QUOTED_OR_ZONE.matcher(format).replaceAll(part -> part.group(1) == null ? "$0" : ZONE);
        int zone = marked.indexOf(ZONE);
        if (zone != marked.lastIndexOf(ZONE)) {
            throw notAFormat(type, ": it has the zone twice, and one z reads any name");
        }
        try {
            beforeZone = zone < 0 ? null : builderOf(marked.substring(0, zone)).toFormatter(locale);
            pattern = builderOf(marked)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(locale)
                    .withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException malformed) {
            throw notAFormat(type, ": " + malformed.getMessage());
        }
        requireRoundTrip(type);
    }

    private static DateTimeFormatterBuilder builderOf(String format) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        int copied = 0;
        for (Matcher part = QUOTED_OR_YEAR.matcher(format); part.find(); ) {
            if (part.group().equals("yy") || part.group().equals("uu")) {
                builder.appendPattern(format.substring(copied, part.start()))
                        .appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR);
                copied = part.end();
            }
        }
        return builder.appendPattern(format.substring(copied));
    }

    /** Catches mm for MM, YYYY for yyyy and hh without a, before any row is read. */
    private void requireRoundTrip(Type type) {
        ZonedDateTime sample = ZonedDateTime.of(2024, 11, 23, 15, 0, 0, 0, ZoneOffset.ofHours(1));
        try {
            Object read = read(pattern.format(sample).replace(ZONE, "UTC"));
            if (type.kind() == Type.Kind.TIME != read instanceof LocalTime) {
                throw notAFormat(type, "");
            }
        } catch (BadValue | DateTimeException incomplete) {
            throw notAFormat(type, "");
        }
    }

    private Mistake notAFormat(Type type, String reason) {
        return new Mistake("\"" + format + "\" is not a format for " + type.withArticle() + reason + ADVICE);
    }

    @Override
    public Object read(String text) throws BadValue {
        try {
            ParsePosition before = new ParsePosition(0);
            boolean mayHaveZone = beforeZone != null && beforeZone.parseUnresolved(text, before) != null;
            int start = before.getIndex();
            // The name is the fewest words after which the rest of the pattern fits.
            for (int end = start + 1; mayHaveZone && end <= Math.min(text.length(), start + LONGEST_ZONE); end++) {
                if (end == text.length() || !Character.isLetter(text.charAt(end))) {
                    String marked = text.substring(0, start) + ZONE + text.substring(end);
                    ParsePosition read = new ParsePosition(0);
                    if (pattern.parseUnresolved(marked, read) != null && read.getIndex() == marked.length()) {
                        return valueOf(pattern.parse(marked), text.substring(start, end));
                    }
                }
            }
            return valueOf(pattern.parse(text), null);
        } catch (DateTimeException mismatch) {
            throw mismatch();
        }
    }

    private Object valueOf(TemporalAccessor parsed, @Nullable String zone) throws BadValue {
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        boolean timeIsLost = time == null
                && (parsed.isSupported(ChronoField.HOUR_OF_AMPM) || parsed.isSupported(ChronoField.MINUTE_OF_HOUR));
        if (timeIsLost || (date == null && time == null)) {
            throw mismatch();
        }
        if (date != null && time != null) {
            ZoneOffset offset = parsed.query(TemporalQueries.offset());
            if (offset != null) {
                return date.atTime(time).atOffset(offset);
            }
            return zone == null ? date.atTime(time) : zones.place(date.atTime(time), zone);
        }
        // A day or a time drops its zone, but nothing else may stand there.
        if (zone != null && !zones.knows(zone)) {
            throw mismatch();
        }
        return date != null ? date : requireNonNull(time);
    }

    private BadValue mismatch() {
        return new BadValue(ErrorCode.CONVERSION, "is not a date or time of the format \"" + format + "\"");
    }
}
