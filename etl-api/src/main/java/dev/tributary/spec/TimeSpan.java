package dev.tributary.spec;

import dev.tributary.diagnostic.Mistake;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A length of time as it is written: {@code 500ms}, {@code 30s}, {@code 5m}, {@code 2h}, {@code 1d}, or bare seconds. */
public record TimeSpan(Duration duration, String written) {
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms",
            ChronoUnit.MILLIS,
            "s",
            ChronoUnit.SECONDS,
            "m",
            ChronoUnit.MINUTES,
            "min",
            ChronoUnit.MINUTES,
            "h",
            ChronoUnit.HOURS,
            "d",
            ChronoUnit.DAYS);

    public static TimeSpan parse(String text) {
        Matcher parts = Pattern.compile("(\\d{1,9}) ?([a-z]*)").matcher(text.strip());
        ChronoUnit unit = parts.matches() ? UNITS.get(parts.group(2).isEmpty() ? "s" : parts.group(2)) : null;
        if (unit == null) {
            throw new Mistake("that is not a length of time. Write it like 500ms, 30s, 5m, 2h or 1d.");
        }
        return new TimeSpan(
                Duration.of(Long.parseLong(parts.group(1)), unit),
                parts.group(1) + (parts.group(2).isEmpty() ? "s" : parts.group(2)));
    }

    @Override
    public String toString() {
        return written;
    }
}
