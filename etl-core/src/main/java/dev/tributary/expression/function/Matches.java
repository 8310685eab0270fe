package dev.tributary.expression.function;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Finds a pattern in value after value, as places in its bytes. For one thread. */
final class Matches {
    private final Pattern pattern;
    private final @Nullable QuickPattern same;
    private final java.util.regex.@Nullable Matcher quick;
    private final QuickPattern.Text ascii = new QuickPattern.Text();

    /** Null while {@link #quick} is on this row. */
    private @Nullable Matcher linear;

    private byte[] bytes = {};
    private int from;
    private int to;
    private int found;
    private String text = "";

    /** The last place in {@link #text} that was asked for, and the same in {@link #bytes}. */
    private int knownChar;

    private int knownByte;

    Matches(Pattern pattern, @Nullable QuickPattern same) {
        this.same = same;
        this.pattern = pattern;
        quick = same == null ? null : same.matcher(ascii);
    }

    Matches in(byte[] utf8, int start, int end) {
        bytes = utf8;
        from = start;
        to = end;
        found = 0;
        if (same != null && same.takes(bytes, from, to)) {
            requireNonNull(quick).reset(ascii.of(bytes, from, to));
            linear = null;
        } else {
            turnToLinear();
        }
        return this;
    }

    boolean next() {
        if (linear != null) {
            return nextOf(linear);
        }
        try {
            boolean matched = requireNonNull(quick).find();
            found++;
            return matched;
        } catch (QuickPattern.TooSlow tooSlow) {
            return nextOf(turnToLinear());
        }
    }

    /** -1 for a group that took no part in the match. */
    int start(int group) {
        return place(
                linear != null ? linear.start(group) : requireNonNull(quick).start(group));
    }

    int end(int group) {
        return place(linear != null ? linear.end(group) : requireNonNull(quick).end(group));
    }

    /** Goes on after the matches that have been found so far. */
    private Matcher turnToLinear() {
        text = new String(bytes, from, to - from, StandardCharsets.UTF_8);
        knownChar = 0;
        knownByte = from;
        Matcher matcher = pattern.matcher(text);
        for (int passed = 0; passed < found; passed++) {
            nextOf(matcher);
        }
        linear = matcher;
        return matcher;
    }

    /** After an empty match RE2/J moves on by a char, which may be half of a character. */
    private boolean nextOf(Matcher matcher) {
        boolean matched = matcher.find();
        while (matched && matcher.start() < text.length() && Character.isLowSurrogate(text.charAt(matcher.start()))) {
            matched = matcher.find(matcher.start() + 1);
        }
        return matched;
    }

    private int place(int index) {
        if (index < 0 || linear == null) {
            return index < 0 ? -1 : from + index;
        }
        knownByte = index >= knownChar
                ? Utf8.forward(bytes, knownByte, to, text.codePointCount(knownChar, index))
                : Utf8.back(bytes, from, knownByte, text.codePointCount(index, knownChar));
        knownChar = index;
        return knownByte;
    }
}
