package dev.tributary.expression.function;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;

/** Compiles regular expressions. RE2/J writes counted repeats out and recurses over the result, with no limit of its own. */
final class Patterns {
    private static final int LONGEST = 1000;
    private static final int LARGEST_WRITTEN_OUT = 3000;

    private static final String MEMBER = "(?>\\\\x\\{\\w+}|\\\\x..|\\\\[0-7]{1,3}|\\\\.|[^]\\\\])";
    private static final String NAMED_MEMBERS = "\\[:\\^?\\w+:]|\\\\[dDsSwW]|\\\\[pP](?:\\{[^}]*}|.)";
    private static final String END_OF_RANGE = "(?:-" + MEMBER + ")?+";

    /** A class in brackets, ending where RE2 ends it: a bracket that closes a range opens no [:name:]. */
    static final String CLASS =
            "\\[\\^?+(?:]" + END_OF_RANGE + ")?+(?>" + NAMED_MEMBERS + "|" + MEMBER + END_OF_RANGE + ")*+]";

    /** Flags, which match nothing; a counted repeat; or quoted text, an escape, a class or a character. */
    private static final String PIECE = "(?s)(\\(\\?[a-zA-Z-]*\\)|\\\\Q\\\\E)|\\{(?:\\d+,)?(\\d{1,4}),?\\}"
            + "|\\\\Q.*?(?:\\\\E|\\z)|\\\\x\\{\\w+\\}|\\\\.|" + CLASS + "|.";

    private Patterns() {}

    static Pattern compile(String written) {
        if (written.length() > LONGEST || isTooLarge(written)) {
            throw new Mistake("a pattern has at most 1,000 characters, and 3,000 with its {n} repeats written out."
                    + " Shorten it, or use * or +.");
        }
        try {
            return Pattern.compile(written);
        } catch (PatternSyntaxException malformed) {
            throw new Mistake("that is not a regular expression: " + malformed.getDescription() + " at "
                    + Wording.quoted(malformed.getPattern())
                    + ". Correct it; there are no back-references or look-arounds.");
        }
    }

    private static boolean isTooLarge(String written) {
        Deque<Long> groupStarts = new ArrayDeque<>();
        long size = 0;
        long lastItemStart = 0;
        for (Matcher piece = java.util.regex.Pattern.compile(PIECE).matcher(written);
                size <= LARGEST_WRITTEN_OUT && piece.find(); ) {
            String text = piece.group();
            if (piece.group(2) != null) {
                size += (size - lastItemStart) * Math.max(0, Integer.parseInt(piece.group(2)) - 1);
            } else if (piece.group(1) == null) {
                if (text.equals("(")) {
                    groupStarts.push(size);
                } else if (text.equals(")") && !groupStarts.isEmpty()) {
                    lastItemStart = groupStarts.pop();
                } else if (!"*+?".contains(text)) {
                    lastItemStart = size;
                }
                size++;
            }
        }
        return size > LARGEST_WRITTEN_OUT;
    }
}
