package dev.tributary.engine.properties;

import dev.tributary.diagnostic.Mistake;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a value means. Its backslashes are Java's escapes if all of them can be, as in a file that a program wrote, and
 * otherwise stand for themselves, as in a path that a person typed. What could be either is refused.
 */
final class PropertyValue {
    private static final String OPENING = "\"'“‘";
    private static final String CLOSING = "\"'”’";
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u\\p{XDigit}{4}|[\\\\=:#! \"'tnrf])");
    private static final Pattern WINDOWS_PATH =
            Pattern.compile("(?:\\p{Alpha}:|\\.\\.?|\\\\\\\\[^\\\\]+)\\\\(?![\\\\:=])");

    private PropertyValue() {}

    static String of(String written) {
        int quote = written.isEmpty() ? -1 : OPENING.indexOf(written.charAt(0));
        int closing = quote < 0 ? -1 : written.indexOf(CLOSING.charAt(quote), 1);
        if (closing > 0 && closing == written.length() - 1) {
            String inside = written.substring(1, closing);
            return written.charAt(0) == '\'' ? inside : unescaped(inside, true);
        }
        if (quote >= 0 && (closing < 0 || written.contains("\\" + written.charAt(0)))) {
            throw new Mistake("the value begins with a quote, and where that ends is not clear."
                    + " Close it, or put the whole value in quotes of the other kind.");
        }
        if (written.matches("(?s).*\\h#.*")) {
            throw new Mistake("a # follows a blank, so it may begin a comment or be part of the value."
                    + " Give a comment a line of its own, or put the whole value in quotes.");
        }
        return unescaped(written, false);
    }

    private static boolean isWindowsPath(String value) {
        return WINDOWS_PATH.matcher(value).lookingAt();
    }

    /** Whether the only backslash that escapes nothing is at its end. */
    static boolean mayGoOn(String text) {
        String rest = ESCAPE.matcher(text).replaceAll("");
        return !isWindowsPath(text) && rest.endsWith("\\") && rest.indexOf('\\') == rest.length() - 1;
    }

    private static String unescaped(String text, boolean isQuoted) {
        if (isWindowsPath(text)) {
            return text;
        }
        String rest = ESCAPE.matcher(text).replaceAll("");
        if (!isQuoted && mayGoOn(text)) {
            throw new Mistake("the value ends in a backslash. If that is part of it, put the value in single quotes;"
                    + " if it goes on in the next line, indent that.");
        }
        if (rest.contains("\\")) {
            return text;
        }
        return ESCAPE.matcher(text).replaceAll(escape -> Matcher.quoteReplacement(meaningOf(escape.group(1), rest)));
    }

    private static String meaningOf(String escape, String rest) {
        int control = "tnrf".indexOf(escape);
        if (control >= 0 && !rest.isEmpty()) {
            throw new Mistake("the value has a backslash before t, n, r or f, which may be part of a name or mean a tab"
                    + " or a line break. Put the value in single quotes to keep it, or write \\u0009 or \\u000a.");
        }
        if (control >= 0) {
            return "\t\n\r\f".substring(control, control + 1);
        }
        return escape.length() == 1 ? escape : Character.toString(Integer.parseInt(escape.substring(1), 16));
    }
}
