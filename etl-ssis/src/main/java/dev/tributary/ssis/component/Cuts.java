package dev.tributary.ssis.component;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;

import dev.tributary.ssis.scope.DtsExpressions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where truncation is ignored, SSIS's casts cut text. Ours never do, so each becomes a {@code LEFT}. */
final class Cuts {
    private static final String CAST = "\\(\\s*DT_\\w+\\s*(?:,[^()]*)?\\)";
    private static final String WORD = "[\\p{L}\\p{N}_@.]+";
    private static final Pattern TOKEN = Pattern.compile("(?is)\\s*(?:" + DtsExpressions.LITERAL
            + "|'[^']*'|@?\\[(?:[^\\]]|]])*+]|NULL\\s*" + CAST + "|" + CAST + "|" + WORD + "\\s*\\(|" + WORD + "|\\S)");
    private static final Pattern TEXT_CAST = Pattern.compile("(?is)(\\s*)\\(\\s*DT_W?STR\\s*,\\s*(\\d+).*");
    private static final int DEEPEST = 256;

    private final Deque<String> tokens = new ArrayDeque<>();

    private Cuts(String expression) {
        TOKEN.matcher(expression).results().forEach(token -> tokens.add(token.group()));
    }

    /** {@code length} is that of the column which takes the result, or 0 if it has none. */
    static String apply(String expression, int length) {
        Cuts cuts = new Cuts(expression);
        String first = cuts.operand(0);
        boolean isCut = cuts.tokens.isEmpty() && first.startsWith("LEFT(") && first.endsWith(", " + length + ")");
        String text = first + cuts.restOfGroup(0);
        return length == 0 || isCut ? text : "LEFT(" + text + ", " + length + ")";
    }

    /** A value with the casts and signs before it, or else one operator. */
    private String operand(int depth) {
        refuseIf(depth > DEEPEST, "Its expression nests more than " + DEEPEST + " deep. Shorten it.");
        if (tokens.isEmpty()) {
            return "";
        }
        String token = tokens.remove();
        Matcher cast = TEXT_CAST.matcher(token);
        if (cast.matches()) {
            return cast.group(1) + "LEFT((DT_NTEXT)" + operand(depth + 1) + ", " + cast.group(2) + ")";
        }
        if (token.strip().matches("(?i)[-!~]|" + CAST)) {
            return token + operand(depth + 1);
        }
        return token.endsWith("(") ? token + restOfGroup(depth + 1) : token;
    }

    private String restOfGroup(int depth) {
        StringBuilder text = new StringBuilder();
        boolean isClosed = false;
        while (!isClosed && !tokens.isEmpty()) {
            String part = operand(depth);
            isClosed = part.strip().equals(")");
            text.append(part);
        }
        return text.toString();
    }
}
