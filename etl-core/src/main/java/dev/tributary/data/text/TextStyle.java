package dev.tributary.data.text;

import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What is known of how values were written.
 *
 * @param format a pattern of DateTimeFormatter or DecimalFormat, "yes|no" for a Boolean, or "base64" for binary
 * @param dotMayGroup whether there are signs of a country where 1.234 is over a thousand
 */
public record TextStyle(@Nullable Locale locale, @Nullable String format, boolean dotMayGroup) {
    public static final TextStyle PLAIN = new TextStyle(null, null, false);

    /** Whether 1.234 has two readings. */
    boolean doubtsDots() {
        return dotMayGroup && locale == null;
    }

    static BadValue ambiguous() {
        return new BadValue(ErrorCode.AMBIGUOUS, "depends on its writer's country");
    }
}
