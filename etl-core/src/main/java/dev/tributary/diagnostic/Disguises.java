package dev.tributary.diagnostic;

import java.util.BitSet;
import java.util.List;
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

    /** Where the secret or a telling start of it ends, or else {@code from}. */
    private int endOfSecret(String message, int from) {
        int end = from;
        int endOfWord = from;
        int letters = 0;
        boolean isWhole = true;
        for (int index = 0; isWhole && index < words.size(); index++) {
            String word = words.get(index).group();
            int at = index == 0
                    ? from
                    : afterGap(
                            message,
                            end,
                            words.get(index).start() - words.get(index - 1).end(),
                            word);
            int same = sameLength(message, at, word);
            letters += same;
            end = same > 0 ? at + same : end;
            isWhole = same == word.length();
            endOfWord = isWhole ? end : endOfWord;
        }
        if (letters < FEWEST) {
            return from;
        }
        // What seemed to begin the next word may be part of an escape.
        Matcher cut = CUT.matcher(message);
        if (!isWhole
                && (cut.region(end, message.length()).lookingAt()
                        || cut.region(endOfWord, message.length()).lookingAt())) {
            return cut.end();
        }
        // SQL Server cuts a value without a sign of it.
        boolean isQuoted = message.startsWith("'", from - 1) && message.startsWith("'", end);
        return isWhole || letters >= (isQuoted ? FEWEST_IN_QUOTES : FEWEST_ANYWHERE) ? end : from;
    }

    /** Of the places at which that many characters could end, however escaped, the one with the most of the next word. */
    private static int afterGap(String message, int from, int characters, String word) {
        int best = message.length();
        int last = Math.min(message.length(), from + Math.min(LONGEST_GAP, LONGEST_ESCAPE * characters));
        for (int at = from + 1; at <= last; at++) {
            if (sameLength(message, at, word) >= Math.max(1, sameLength(message, best, word))
                    && GAP.matcher(message).region(from, at).matches()) {
                best = at;
            }
        }
        return best;
    }

    private static int sameLength(String message, int at, String word) {
        int same = 0;
        while (same < word.length() && at + same < message.length() && message.charAt(at + same) == word.charAt(same)) {
            same++;
        }
        return same;
    }
}
