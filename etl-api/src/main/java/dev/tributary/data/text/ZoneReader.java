package dev.tributary.data.text;

import dev.tributary.data.text.Syntax.Undecided;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Wording;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes an instant of a clock's time and the name of its zone. Safe for any thread. */
final class ZoneReader {
    /** Without the minutes' colon or the hour's zero, as in GMT+1 and -0330, which ZoneId does not all take. */
    private static final Pattern OFFSET = Pattern.compile("(?i)(?:GMT|UTC?)?([+-])(\\d{1,2}):?(\\d\\d)?");

    private final TextStyle style;
    private @Nullable ZoneNames names;

    ZoneReader(TextStyle style) {
        this.style = style;
    }

    /** An {@link OffsetDateTime}, or {@link Undecided}. */
    Object place(LocalDateTime clock, String name) throws BadValue {
        String local = style.zones().localMeaningsOf(name, style.locale());
        ZoneId zone = style.zones().find(name);
        zone = zone == null ? offsetOf(name) : zone;
        if (zone != null && local == null) {
            List<ZoneOffset> offsets = zone.getRules().getValidOffsets(clock);
            if (offsets.size() != 1) {
                throw new BadValue(
                        ErrorCode.CONVERSION,
                        "is a time that the clocks of " + zone + (offsets.isEmpty() ? " skipped" : " showed twice"));
            }
            return clock.atOffset(offsets.get(0));
        }
        String meanings = local == null ? Zones.meaningsOf(name) : local;
        if (meanings != null) {
            return new Undecided(
                    List.of(clock.atOffset(ZoneOffset.UTC)),
                    new BadValue(ErrorCode.AMBIGUOUS_ZONE, "has the zone " + name + ", which may be " + meanings));
        }
        ZoneOffset offset = names().offsetOf(name, clock.toInstant(ZoneOffset.UTC));
        if (offset == null) {
            throw new BadValue(
                    ErrorCode.CONVERSION,
                    "has " + Wording.quoted(name)
                            + " where a zone may stand (if it is one, give its offset like zones=\"" + name
                            + "=+01:00\")");
        }
        return clock.atOffset(offset);
    }

    boolean knows(String name) {
        return style.zones().find(name) != null
                || offsetOf(name) != null
                || Zones.meaningsOf(name) != null
                || names().offsetOf(name, Instant.EPOCH) != null;
    }

    /** Null if it is no offset. */
    static @Nullable ZoneOffset offsetOf(String text) {
        Matcher parts = OFFSET.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        int sign = parts.group(1).equals("-") ? -1 : 1;
        return ZoneOffset.ofHoursMinutes(
                sign * Integer.parseInt(parts.group(2)),
                parts.group(3) == null ? 0 : sign * Integer.parseInt(parts.group(3)));
    }

    private synchronized ZoneNames names() {
        if (names == null) {
            names = new ZoneNames(style.language());
        }
        return names;
    }
}
