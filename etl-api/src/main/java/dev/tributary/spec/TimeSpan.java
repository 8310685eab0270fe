package dev.tributary.spec;

import static java.util.Objects.requireNonNullElse;

import dev.tributary.diagnostic.Mistake;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A length of time as it is written: {@code 500ms}, {@code 30s}, {@code 5m}, {@code 2h}, {@code 1d}, or bare seconds. */
public record TimeSpan(Duration duration, String written) {
    public static TimeSpan parse(String text) {
        Matcher parts = Pattern.compile("(\\d{1,9}) ?(ms|s|m|min|h|d)?").matcher(text.strip());
        if (!parts.matches()) {
            throw new Mistake("that is not a length of time. Write it like 500ms, 30s, 5m, 2h or 1d.");
        }
        long count = Long.parseLong(parts.group(1));
        String unit = requireNonNullElse(parts.group(2), "s");
        Duration duration = switch (unit) {
            case "ms" -> Duration.ofMillis(count);
            case "s" -> Duration.ofSeconds(count);
            case "h" -> Duration.ofHours(count);
            case "d" -> Duration.ofDays(count);
            default -> Duration.ofMinutes(count);
        };
        return new TimeSpan(duration, parts.group(1) + unit);
    }

    @Override
    public String toString() {
        return written;
    }
}
