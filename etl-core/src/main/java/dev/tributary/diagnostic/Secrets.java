package dev.tributary.diagnostic;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The secrets of one run. Every message passes through {@link #hide} on its way out. */
public final class Secrets {
    private static final String MASK = "***";
    /** Shorter secrets are hidden only as whole words, or "sa" would eat into every "message". */
    private static final int SHORT = 4;
    /** A shorter line of a secret, such as a lone brace, tells nothing. */
    private static final int TELLING_LINE = 8;

    private final Set<String> longestFirst =
            new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    public synchronized void add(String secret) {
        if (secret.isBlank()) {
            return;
        }
        longestFirst.add(secret);
        // A message may show the secret escaped, or cut short.
        String shown = Wording.quoted(secret);
        longestFirst.add(shown.substring(1, shown.length() - 1));
        // A program's output is logged a line at a time.
        secret.lines()
                .map(String::strip)
                .filter(line -> line.length() >= TELLING_LINE)
                .forEach(longestFirst::add);
    }

    /** Those that are in a text. */
    public synchronized List<String> within(String text) {
        return longestFirst.stream().filter(text::contains).toList();
    }

    public synchronized String hide(String message) {
        String hidden = message;
        for (String secret : longestFirst) {
            hidden = secret.length() >= SHORT
                    ? hidden.replace(secret, MASK)
                    : hidden.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})", MASK);
        }
        for (String secret : hidden.contains(Wording.CUT) ? longestFirst : Set.<String>of()) {
            hidden = hideStartOf(secret, hidden);
        }
        return hidden;
    }

    /** A long value may have been cut in the middle of a secret. */
    private static String hideStartOf(String secret, String message) {
        String hidden = message;
        for (int length = Math.min(secret.length() - 1, message.length()); length >= SHORT; length--) {
            hidden = hidden.replace(secret.substring(0, length) + Wording.CUT, MASK + Wording.CUT);
        }
        return hidden;
    }
}
