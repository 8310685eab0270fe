package dev.tributary.diagnostic;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** The words that many messages share. */
public final class Wording {
    /** What to do about {@link ErrorCode#AMBIGUOUS_ZONE}. */
    public static final String NAME_THE_ZONE =
            "Say which is meant where the text is read, like zones=\"BST=+01:00, IST=+05:30\".";

    /** Ends a quoted value that is shown only in part. */
    private static final String CUT = "...\"";

    private static final int LONGEST_VALUE = 200;
    private static final int MOST_NAMES = 30;

    private Wording() {}

    /** A value in quotes, on one line, without characters that a terminal would obey. */
    public static String quoted(String value) {
        StringBuilder shown = new StringBuilder("\"");
        value.codePoints().limit(LONGEST_VALUE).forEach(point -> {
            switch (point) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (Character.isISOControl(point) || Character.getType(point) == Character.FORMAT) {
                        shown.append(String.format(Locale.ROOT, "\\u%04X", point));
                    } else {
                        shown.appendCodePoint(point);
                    }
                }
            }
        });
        boolean cut = value.codePointCount(0, value.length()) > LONGEST_VALUE;
        return shown.append(cut ? CUT : "\"").toString();
    }

    /** "1 row", "5,000 rows". */
    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    public static String number(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** What to do about an unknown name: the nearest known one, or else the choice. */
    public static String suggest(String name, Collection<String> known) {
        Optional<String> nearest = nearest(name, known);
        if (nearest.isPresent()) {
            return "Did you mean \"" + nearest.get() + "\"?";
        }
        return known.isEmpty() ? "Remove it, or declare it first." : "Use one of: " + list(known) + ".";
    }

    public static String list(Collection<String> names) {
        return names.stream().limit(MOST_NAMES).collect(joining(", ")) + (names.size() > MOST_NAMES ? ", ..." : "");
    }

    /** The known name that a slip of the fingers could have turned into {@code name}. */
    public static Optional<String> nearest(String name, Collection<String> known) {
        // Comparing takes the square of the length.
        if (name.length() > LONGEST_VALUE) {
            return Optional.empty();
        }
        DamerauLevenshteinDistance slips = new DamerauLevenshteinDistance(Math.max(1, name.length() / 3));
        String nearest = null;
        int least = Integer.MAX_VALUE;
        for (String candidate : known) {
            int distance = slips.apply(name.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
            if (distance >= 0 && distance < least) {
                least = distance;
                nearest = candidate;
            }
        }
        return Optional.ofNullable(nearest);
    }

    /** A constant as packages and messages write it: {@code no-match}. */
    public static String wordOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
