package dev.tributary.ssis.scope;

import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Tag;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The SQL of a task or a component, which may come from an expression, with its {@code ?} marks turned into names. */
public record SqlText(String source, boolean isExpression) {
    /** Comments and quoted text are matched so that marks within them are passed over. */
    private static final Pattern TOKEN = Pattern.compile(
            "--[^\\n]*|/\\*.*?\\*/|'[^']*'|\"[^\"]*\"|\\[[^\\]]*]|\\?|(?<![@\\w])@[\\p{L}\\p{N}_]+", Pattern.DOTALL);

    private static final Pattern LITERAL = Pattern.compile(Expressions.LITERAL, Pattern.DOTALL);
    private static final String GAP = "\0";

    /** From the expression if there is one, and else from the saved text. */
    public static SqlText of(String saved, String expression, Place place) {
        if (expression.isEmpty() && saved.isBlank()) {
            throw new Unconvertible("It has no SQL. Finish it in SSIS, or remove it.");
        }
        if (expression.isEmpty()) {
            return new SqlText(saved, false);
        }
        return place.expressions()
                .pieces(expression)
                .filter(pieces -> pieces.stream().allMatch(piece -> piece.variable() == null))
                .map(pieces ->
                        new SqlText(pieces.stream().map(Expressions.Piece::text).collect(joining()), false))
                .orElseGet(() -> built(expression, place));
    }

    /** A variable that holds marks is written out, since they must be renamed. */
    private static SqlText built(String expression, Place place) {
        return place.expressions()
                .constant(expression)
                .filter(sql -> sql.contains("?")
                        && place.expressions().pieces(expression).orElseThrow().size() == 1)
                .map(sql -> new SqlText(sql, false))
                .orElseGet(() -> new SqlText(place.expressions().translate(expression), true));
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
                .map(text -> Expressions.unquote(text.group()))
                .collect(joining(GAP));
        Iterator<String> parts =
                List.of(replace(joined, marks, named).split(GAP, -1)).iterator();
        return new SqlText(
                LITERAL.matcher(source).replaceAll(text -> Matcher.quoteReplacement(Expressions.quote(parts.next()))),
                true);
    }

    private static String replace(String sql, List<String> marks, Map<String, String> named) {
        long found = TOKEN.matcher(sql)
                .results()
                .filter(token -> token.group().equals("?"))
                .count();
        if (found > marks.size() || (found == 0 && !marks.isEmpty() && sql.contains(GAP))) {
            throw new Unconvertible("Its SQL has " + found + " ? marks for " + marks.size()
                    + " parameters. Write it with :name for each.");
        }
        Iterator<String> next = marks.iterator();
        return TOKEN.matcher(sql).replaceAll(token -> {
            String value = token.group().equals("?")
                    ? next.next()
                    : named.get(token.group().toLowerCase(Locale.ROOT));
            if (value == null
                    || (!token.group().equals("?") && sql.substring(token.end()).matches("(?s)\\s*=\\s*@.*"))) {
                return Matcher.quoteReplacement(token.group());
            }
            boolean touchesBefore = token.start() > 0
                    && sql.substring(token.start() - 1, token.start()).matches("[\\w')\\]]");
            boolean touchesAfter = token.end() < sql.length()
                    && sql.substring(token.end(), token.end() + 1).matches("[\\w.-]");
            return Matcher.quoteReplacement((touchesBefore ? " " : "") + value + (touchesAfter ? " " : ""));
        });
    }

    public SqlText between(String before, String after) {
        return new SqlText(
                isExpression
                        ? Expressions.quote(before) + " + (" + source + ") + " + Expressions.quote(after)
                        : before + source + after,
                isExpression);
    }

    public Tag writeTo(Tag tag) {
        return isExpression ? tag.set("expression", source) : tag.text(source);
    }

    public Tag asQuery(Place place) {
        if (source.matches("(?is).*\\b(exec|execute|insert|update|delete|merge)\\s.*")) {
            place.note(
                    "Whatever this query changes in the database is rolled back. If it must write, do that in a <sql> task.");
        }
        return writeTo(new Tag("query"));
    }
}
