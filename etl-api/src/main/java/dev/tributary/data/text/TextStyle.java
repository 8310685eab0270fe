package dev.tributary.data.text;

import dev.tributary.spec.Internal;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is known of how values were written.
 *
 * @param format a pattern of DateTimeFormatter or DecimalFormat, "yes|no" for a Boolean, or "base64" for binary
 * @param dots is none where a locale, or a format with three places, says what a dot is
 */
public record TextStyle(@Nullable Locale locale, @Nullable String format, DotDoubt dots, Zones zones) {
    public static final TextStyle PLAIN = new TextStyle(null, null, DotDoubt.NONE, Zones.USUAL);

    public TextStyle {
        dots = locale == null && (format == null || !format.matches(".*\\.[0#]{3}.*")) ? dots : DotDoubt.NONE;
    }

    /** For text that a person may have written, in a place that gives no sign of their country. */
    public static TextStyle of(@Nullable Locale locale, @Nullable Zones zones) {
        return new TextStyle(locale, null, DotDoubt.FEWER_PLACES, Objects.requireNonNullElse(zones, Zones.USUAL));
    }

    public TextStyle withFormat(@Nullable String other) {
        return new TextStyle(locale, other, dots, zones);
    }

    @Internal
    public TextStyle with(DotDoubt other) {
        return new TextStyle(locale, format, other, zones);
    }

    /** That of the names of months and zones. */
    Locale language() {
        return Objects.requireNonNullElse(locale, Locale.ENGLISH);
    }

    /** Whether scanners must leave 1.234 to the syntax. They do so anyway where it has too many places for the type. */
    boolean doubtsDots() {
        return dots == DotDoubt.ALL;
    }
}
