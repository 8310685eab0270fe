package dev.tributary.expression.function;

import dev.tributary.data.Words;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression on the JDK's engine, which is several times faster than RE2/J but backtracks. It takes only
 * patterns that mean the same to both, and only ASCII text that is too short to recurse deeply. It gives up on a value
 * that costs more steps than its length warrants.
 *
 * <p>It is here for speed alone: without it, the benchmark's derive-regex takes more than twice the processor time.
 */
final class QuickPattern {
    private static final String IGNORING_CASE = "(?i)";
    private static final String CHARACTER = "([^\\\\\\[(){}*+?|^$]|\\\\[dDsSwWfnrt\\p{Punct}]|" + Patterns.CLASS + ")";
    private static final String REPEAT = "(?:(?:[*+?]|\\{[1-9]\\d?(?:,|,[1-9]\\d?)?}|\\{0,[1-9]\\d?})\\??)?";

    /** A character with its repeat, a branch, the end, a group's repeat, or what needs no care. */
    private static final Pattern PIECE = Pattern.compile(
            "\\G(?:" + CHARACTER + "(" + REPEAT + ")|\\((?:\\?:)?|(\\)\\?|\\|)|(\\$)|(\\)[*+])|\\)|\\^|\\\\b)");

    /** Branches can be tried without reading a character, which no count of steps would see. */
    private static final int MOST_BRANCHES = 8;

    private static final int STEPS_FOR_A_CHARACTER = 32;
    private static final int LONGEST_PATTERN = 300;

    /** A group that repeats may recurse for each of its pieces at each character. */
    private static final int MOST_NESTED_CALLS = 2000;

    private final Pattern pattern;
    private final int longestText;

    private QuickPattern(Pattern pattern, int longestText) {
        this.pattern = pattern;
        this.longestText = longestText;
    }

    /** Thrown out of a search that takes too long. */
    static final class TooSlow extends RuntimeException {
        TooSlow() {
            super(null, null, false, false);
        }
    }

    /**
     * {@code written} is valid in RE2. Null if it is not a pattern that this engine may take. Where a group repeats, the
     * engines agree only on whether there is a match, and not on its places.
     */
    static @Nullable QuickPattern of(String written, boolean needsPlaces) {
        if (written.length() > LONGEST_PATTERN) {
            return null;
        }
        String flags = written.startsWith(IGNORING_CASE) ? IGNORING_CASE : "";
        String body = written.substring(flags.length());
        Map<String, String> classes = new HashMap<>();
        StringBuilder same = new StringBuilder();
        int pieces = 0;
        int loops = 0;
        int branches = 0;
        int end = 0;
        for (Matcher piece = PIECE.matcher(body); piece.find(); end = piece.end()) {
            pieces++;
            branches += piece.group(3) == null ? 0 : 1;
            loops += piece.group(5) == null ? 0 : 1;
            if (piece.group(1) != null) {
                same.append(classes.computeIfAbsent(flags + piece.group(1), QuickPattern::spellOut))
                        .append(piece.group(2));
            } else {
                same.append(piece.group(4) == null ? piece.group() : "\\z");
            }
        }
        if (end < body.length() || branches + loops > MOST_BRANCHES || (loops > 0 && needsPlaces)) {
            return null;
        }
        return new QuickPattern(
                Pattern.compile(same.toString()), loops == 0 ? Integer.MAX_VALUE : MOST_NESTED_CALLS / pieces);
    }

    Matcher matcher(Text text) {
        return pattern.matcher(text);
    }

    boolean takes(byte[] text, int from, int to) {
        return to - from <= longestText && Words.characters(text, from, to) == to - from;
    }

    /** Lists the ASCII characters that RE2 takes for one. The JDK then means the same, and tests it with one look-up. */
    private static String spellOut(String character) {
        com.google.re2j.Matcher original =
                com.google.re2j.Pattern.compile(character).matcher("");
        StringBuilder members = new StringBuilder();
        int count = 0;
        for (char member = 0; member < 0x80; member++) {
            if (original.reset(String.valueOf(member)).matches()) {
                members.append("\\x").append(HexFormat.of().toHexDigits((byte) member));
                count++;
            }
        }
        return count == 0 ? "\\x80" : count == 1 ? members.toString() : "[" + members + "]";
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
