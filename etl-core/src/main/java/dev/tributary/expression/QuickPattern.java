package dev.tributary.expression;

import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression on the JDK's engine, which is several times faster than RE2/J but backtracks. It takes only
 * patterns that mean the same to both and cannot recurse, and only ASCII text, and it gives up on a value that costs
 * more steps than its length warrants. For one thread.
 */
final class QuickPattern {
    private static final String ESCAPE = "\\\\[dDwWtnr\\p{Punct}]";
    private static final String MEMBER =
            "(?:[a-z]-[a-z]|[A-Z]-[A-Z]|\\d-\\d|(?:[ -~&&[^-\\[\\]\\\\&^]]|\\\\[sS]|" + ESCAPE + ")(?!-[^]]))";
    private static final String CLASS = "\\[\\^?-?" + MEMBER + "++-?]";
    private static final String CHARACTER = "(?:[ -~&&[^\\\\\\[\\](){}*+?|^$]]|\\\\[sS]|" + ESCAPE + "|" + CLASS + ")";
    private static final String REPEAT = "(?:(?:[*+?]|\\{[1-9]\\d?(?:,|,[1-9]\\d?)?}|\\{0,[1-9]\\d?})\\??)?";

    /** Only a single character may repeat, and a group may at most be optional. */
    private static final Pattern PIECE =
            Pattern.compile("\\G(?:" + CHARACTER + REPEAT + "|\\((?:\\?:)?|(\\)\\?|\\|)|\\)|\\^|(\\$)|\\\\b)");

    /** Branches can be tried without reading a character, which no count of steps would see. */
    private static final int MOST_BRANCHES = 8;

    private static final int STEPS_FOR_A_CHARACTER = 32;
    private static final int LONGEST_PATTERN = 300;

    private QuickPattern() {}

    /** Thrown out of a search that takes too long. */
    static final class TooSlow extends RuntimeException {
        TooSlow() {
            super(null, null, false, false);
        }
    }

    /** {@code written} is valid in RE2. Null if it is not a pattern that this engine may take. */
    static @Nullable Pattern translate(String written) {
        StringBuilder same = new StringBuilder();
        int branches = 0;
        int end = 0;
        for (Matcher piece = PIECE.matcher(written); piece.find(); end = piece.end()) {
            branches += piece.group(1) == null ? 0 : 1;
            same.append(piece.group(2) == null ? piece.group() : "\\z");
        }
        return end < written.length() || end > LONGEST_PATTERN || branches > MOST_BRANCHES
                ? null
                : Pattern.compile(same.toString(), Pattern.UNIX_LINES);
    }

    /** The two engines disagree on whether a vertical tab is space. */
    static boolean takes(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text[at] < 0 || text[at] == 0x0B) {
                return false;
            }
        }
        return true;
    }

    /** A view of ASCII bytes that counts how often it is read. */
    static final class Text implements CharSequence {
        private byte[] bytes = {};
        private int start;
        private int length;
        private long stepsLeft;

        Text of(byte[] newBytes, int from, int to) {
            bytes = newBytes;
            start = from;
            length = to - from;
            stepsLeft = (length + 1L) * STEPS_FOR_A_CHARACTER;
            return this;
        }

        @Override
        public int length() {
            return length;
        }

        @Override
        public char charAt(int index) {
            if (--stepsLeft < 0) {
                throw new TooSlow();
            }
            return (char) bytes[start + index];
        }

        @Override
        public CharSequence subSequence(int from, int to) {
            return new String(bytes, start + from, to - from, StandardCharsets.US_ASCII);
        }

        @Override
        public String toString() {
            return subSequence(0, length).toString();
        }
    }
}
