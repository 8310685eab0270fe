package dev.tributary.diagnostic;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds a secret that a driver, a program or a URL has escaped or cut. Every escape leaves ASCII letters and digits as
 * they are, so it follows those, and allows any punctuation or escapes where the secret has other characters.
 */
final class Disguises {
    /** Fewer letters and digits would be found in ordinary text, and tell little. */
    private static final int FEWEST = 4;

    private static final int FEWEST_IN_QUOTES = 6;
    private static final int FEWEST_ANYWHERE = 12;
    private static final int LONGEST_ESCAPE = 12;
    private static final int LONGEST_GAP = 200;
    private static final Pattern WORD = Pattern.compile("\\p{Alnum}+");
    private static final String ESCAPE =
            "(?i:%\\p{XDigit}{2}|\\\\(?:u?\\p{XDigit}{4}|x\\p{XDigit}{2}|[nrt])|&#?\\w{1,7};|\\P{Alnum})";
    private static final Pattern GAP = Pattern.compile(ESCAPE + "+");
    private static final Pattern CUT = Pattern.compile(ESCAPE + "{0,20}?\\p{Alnum}{0,4}(?=\\.\\.\\.|…)");

    private final List<MatchResult> words;

    Disguises(String secret) {
        words = WORD.matcher(secret).results().toList();
    }

    void mark(String message, BitSet hidden) {
        if (words.isEmpty()) {
            return;
        }
        String first = words.get(0).group();
        String start = first.substring(0, Math.min(FEWEST, first.length()));
        for (int at = message.indexOf(start); at >= 0; at = message.indexOf(start, at + 1)) {
            hidden.set(at, endOfSecret(message, at));
        }
    }

    /** Where the secret or a telling start of it ends, or else {@code from}. An escape may look like a word, so it follows every reading. */
    private int endOfSecret(String message, int from) {
        int furthest = from;
        int letters = 0;
        Set<Integer> starts = Set.of(from);
        for (int index = 0; index < words.size() && !starts.isEmpty(); index++) {
            MatchResult word = words.get(index);
            String text = word.group();
            boolean isLast = index + 1 == words.size();
            Set<Integer> next = new HashSet<>();
            for (int at : starts) {
                int same = sameLength(message, at, text);
                if (same > 0 && letters + same >= FEWEST) {
                    furthest = Math.max(
                            furthest,
                            isLast && same == text.length()
                                    ? at + same
                                    : endOfStart(message, from, at + same, letters + same));
                }
                if (same == text.length() && !isLast) {
                    addEndsOfGap(message, at + same, words.get(index + 1).start() - word.end(), next);
                }
            }
            letters += text.length();
            starts = next;
        }
        return furthest;
    }

    /** Where to stop hiding a start of the secret that has so many letters and digits, or {@code from} if it tells nothing. */
    private static int endOfStart(String message, int from, int end, int letters) {
        Matcher cut = CUT.matcher(message).region(end, message.length());
        if (cut.lookingAt()) {
            return cut.end();
        }
        // SQL Server cuts a value without a sign of it.
        boolean isQuoted = message.startsWith("'", from - 1) && message.startsWith("'", end);
        return letters >= (isQuoted ? FEWEST_IN_QUOTES : FEWEST_ANYWHERE) ? end : from;
    }

    /** The places at which that many characters could end, however they are escaped. */
    private static void addEndsOfGap(String message, int from, int characters, Set<Integer> ends) {
        int last = Math.min(message.length(), from + Math.min(LONGEST_GAP, LONGEST_ESCAPE * characters));
        Matcher gap = GAP.matcher(message);
        for (int at = from + 1; at <= last; at++) {
            if (gap.region(from, at).matches()) {
                ends.add(at);
            }
        }
    }

    private static int sameLength(String message, int at, String word) {
        int same = 0;
        while (same < word.length() && at + same < message.length() && message.charAt(at + same) == word.charAt(same)) {
            same++;
        }
        return same;
    }
}
