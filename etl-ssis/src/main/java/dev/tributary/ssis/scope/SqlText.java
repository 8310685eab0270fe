package dev.tributary.ssis.scope;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.regex.Matcher.quoteReplacement;
import static java.util.stream.Collectors.joining;

import dev.tributary.xml.Tag;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The SQL of a task or a component, which may come from an expression, with its {@code ?} marks turned into names. */
public record SqlText(String source, boolean isExpression) {
    /** Comments and quoted text are matched so that marks within them are passed over. */
    private static final Pattern TOKEN = Pattern.compile(
            "--[^\\n]*|/\\*.*?\\*/|'[^']*'|\"[^\"]*\"|\\[[^\\]]*]|\\?|(?<![@\\w])@[\\p{L}\\p{N}_]+", Pattern.DOTALL);

    private static final Pattern LITERAL = Pattern.compile(DtsExpressions.LITERAL, Pattern.DOTALL);
    private static final String GAP = "\0";

    /** From the expression if there is one, and else from the saved text. */
    public static SqlText of(String saved, String expression, DtsScope scope) {
        if (expression.isEmpty()) {
            refuseIf(saved.isBlank(), "It has no SQL. Finish it in SSIS, or remove it.");
            return new SqlText(saved, false);
        }
        DtsExpressions expressions = scope.expressions();
        List<DtsExpressions.Piece> pieces = expressions.pieces(expression).orElse(List.of());
        boolean isLiteral = pieces.stream().allMatch(piece -> piece.variable() == null);
        // A variable that holds marks is written out, since they must be renamed.
        return expressions
                .constant(expression)
                .filter(sql -> isLiteral || (pieces.size() == 1 && sql.contains("?")))
                .map(sql -> new SqlText(sql, false))
                .orElseGet(() -> new SqlText(expressions.translate(expression), true));
    }

    /** {@code marks} gives the text for each {@code ?} in turn, and {@code named} that for an {@code @name}, by its lower case. */
    public SqlText bind(List<String> marks, Map<String, String> named) {
        if (!isExpression) {
            return new SqlText(replace(source, marks, named), false);
        }
        if (marks.isEmpty() && named.isEmpty()) {
            return this;
        }
        String joined = LITERAL.matcher(source)
                .results()
                .map(text -> DtsExpressions.unquote(text.group()))
                .collect(joining(GAP));
        Iterator<String> parts =
                List.of(replace(joined, marks, named).split(GAP, -1)).iterator();
        String bound = LITERAL.matcher(source).replaceAll(text -> quoteReplacement(DtsExpressions.quote(parts.next())));
        return new SqlText(bound, true);
    }

    private static String replace(String sql, List<String> marks, Map<String, String> named) {
        long found = TOKEN.matcher(sql)
                .results()
                .map(MatchResult::group)
                .filter("?"::equals)
                .count();
        refuseIf(
                found > marks.size() || (found == 0 && !marks.isEmpty() && sql.contains(GAP)),
                "Its SQL has " + found + " ? marks for " + marks.size() + " parameters. Write it with :name for each.");
        Iterator<String> next = marks.iterator();
        return TOKEN.matcher(sql).replaceAll(token -> {
            String text = token.group();
            String value = text.equals("?") ? next.next() : named.get(text.toLowerCase(Locale.ROOT));
            if (value == null
                    || (!text.equals("?") && sql.substring(token.end()).matches("(?s)\\s*=\\s*@.*"))) {
                return quoteReplacement(text);
            }
            boolean touchesBefore =
                    StringUtils.substring(sql, token.start() - 1, token.start()).matches("[\\w')\\]]");
            boolean touchesAfter = StringUtils.mid(sql, token.end(), 1).matches("[\\w.-]");
            return quoteReplacement((touchesBefore ? " " : "") + value + (touchesAfter ? " " : ""));
        });
    }

    public SqlText between(String before, String after) {
        return isExpression
                ? new SqlText(
                        DtsExpressions.quote(before) + " + (" + source + ") + " + DtsExpressions.quote(after), true)
                : new SqlText(before + source + after, false);
    }

    public Tag writeTo(Tag tag) {
        return isExpression ? tag.set("expression", source) : tag.text(source);
    }

    public Tag asQuery(DtsScope scope) {
        if (source.matches("(?is).*\\b(exec|execute|insert|update|delete|merge)\\s.*")) {
            scope.note(
                    "Whatever this query changes in the database is rolled back. If it must write, do that in a <sql> task.");
        }
        return writeTo(new Tag("query"));
    }
}
