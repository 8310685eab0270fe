package dev.tributary.jdbc.sql;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.JdbcDialect;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the code in SQL from its quotes and comments. */
public final class SqlLexer {
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*)?\\$");

    private final String text;
    private final JdbcDialect dialect;

    private SqlLexer(String text, JdbcDialect dialect) {
        this.text = text;
        this.dialect = dialect;
    }

    /** The text with every comment turned to spaces, and everything quoted to apostrophes. Offsets stay as they are. */
    public static String codeOf(String text, JdbcDialect dialect) {
        SqlLexer lexer = new SqlLexer(text, dialect);
        char[] code = text.toCharArray();
        for (int at = 0; at < code.length; ) {
            int end = lexer.endOfComment(at);
            boolean isRun =
                    dialect.has(Feature.MYSQL_COMMENTS) && (text.startsWith("/*!", at) || text.startsWith("/*M!", at));
            char mask = end > at && !isRun ? ' ' : '\'';
            end = end > at ? end : lexer.endOfQuote(at);
            Arrays.fill(code, at, end, mask);
            at = Math.max(end, at + 1);
        }
        return new String(code);
    }

    /** The text with something else for each of its first ?s, by its index. */
    public static String withMarks(String text, JdbcDialect dialect, int count, IntFunction<String> markAt) {
        String code = codeOf(text, dialect);
        StringBuilder marked = new StringBuilder();
        int copied = 0;
        for (int at = 0; at < count; at++) {
            int mark = code.indexOf('?', copied);
            marked.append(text, copied, mark).append(markAt.apply(at));
            copied = mark + 1;
        }
        return marked + text.substring(copied);
    }

    private static boolean isWordPart(char character) {
        return Character.isLetterOrDigit(character) || character == '_' || character == '$';
    }

    private int endOfComment(int at) {
        boolean dashes = text.startsWith("--", at) && (!has(Feature.MYSQL_COMMENTS) || charAt(at + 2) <= ' ');
        if (dashes
                || (has(Feature.MYSQL_COMMENTS) && charAt(at) == '#')
                || (has(Feature.SLASH_COMMENTS) && text.startsWith("//", at))) {
            int end = at;
            while (end < text.length() && charAt(end) != '\n' && charAt(end) != '\r') {
                end++;
            }
            return end;
        }
        if (!text.startsWith("/*", at)) {
            return at;
        }
        int depth = 1;
        for (int next = at + 2; next < text.length(); next++) {
            if (text.startsWith("*/", next) || (has(Feature.NESTED_COMMENTS) && text.startsWith("/*", next))) {
                depth += charAt(next++) == '/' ? 1 : -1;
                if (depth == 0) {
                    return next + 1;
                }
            }
        }
        throw unclosed("comment", at);
    }

    private int endOfQuote(int at) {
        char opener = charAt(at);
        if (opener == '$' && has(Feature.DOLLAR_QUOTES) && !isWordPart(charAt(at - 1))) {
            Matcher tag = DOLLAR_TAG.matcher(text).region(at, text.length());
            if (!tag.lookingAt()) {
                return at;
            }
            int closer = text.indexOf(tag.group(), tag.end());
            if (closer < 0) {
                throw unclosed(tag.group(), at);
            }
            return closer + tag.group().length();
        }
        return switch (opener) {
            case '\'' -> endOf(at, opener, has(Feature.BACKSLASH_ESCAPES) || isEscapeString(at));
            case '"' -> endOf(at, opener, has(Feature.BACKSLASH_ESCAPES));
            case '`' -> endOf(at, opener, false);
            case '[' -> has(Feature.BRACKETS) ? endOf(at, ']', false) : at;
            default -> at;
        };
    }

    private boolean isEscapeString(int at) {
        return has(Feature.ESCAPE_STRINGS)
                && Character.toUpperCase(charAt(at - 1)) == 'E'
                && !isWordPart(charAt(at - 2));
    }

    private int endOf(int at, char closer, boolean backslashes) {
        for (int next = at + 1; next < text.length(); next++) {
            if ((backslashes && charAt(next) == '\\') || (charAt(next) == closer && charAt(next + 1) == closer)) {
                next++;
            } else if (charAt(next) == closer) {
                return next + 1;
            }
        }
        throw unclosed(String.valueOf(charAt(at)), at);
    }

    private Mistake unclosed(String what, int at) {
        return new Mistake("the " + what + " on line "
                + text.substring(0, at + 1).lines().count() + " of the SQL is never closed. Close it.");
    }

    private char charAt(int at) {
        return at < 0 || at >= text.length() ? ' ' : text.charAt(at);
    }

    private boolean has(Feature feature) {
        return dialect.has(feature);
    }
}
