package dev.tributary.jdbc.source;

import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.sql.SqlLexer;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A query cut so that another can be put round it. SQL Server takes neither WITH nor ORDER BY within brackets, and other
 * databases may ignore the latter, so both stay outside.
 *
 * @param with its common table expressions, or ""
 * @param orderBy in terms of the result's columns, or ""
 */
record Subquery(String with, String body, String orderBy) {
    private static final Pattern WITH = Pattern.compile("(?is)[\\s;]*WITH\\b.*?(?=\\bSELECT\\b)");
    private static final Pattern ORDER_BY = Pattern.compile("(?i)\\bORDER\\s+BY\\b");

    /** With these, ORDER BY chooses the rows as well. */
    private static final Pattern CHOOSES =
            Pattern.compile("(?i)\\b(?:LIMIT|OFFSET|FETCH|TOP|DISTINCT\\s+ON|FOR|OPTION)\\b");

    private static final Pattern LIMITS = Pattern.compile(
            "(?i)\\b(?:LIMIT\\s*+[\\d?(]|FETCH\\s+(?:FIRST|NEXT)\\b|(?:SELECT|DISTINCT)\\s+TOP\\s*+(?!(?:100|\\(\\s*\\))\\s*PERCENT)[\\d?(])");

    private static final String NAME = "(?:[\\p{L}\\p{N}_$]+|'+)";
    private static final Pattern KEY = Pattern.compile("(?i)\\G\\s*(?:(" + NAME + ")\\.)?(" + NAME
            + ")((?:\\s+(?:ASC|DESC))?(?:\\s+NULLS\\s+(?:FIRST|LAST))?)\\s*(?:,|$)");

    /** Empty if it would lose an order that is {@code wanted}. */
    static Optional<Subquery> of(String sql, boolean orderIsWanted, JdbcDialect dialect) {
        String code = SqlLexer.codeOf(sql, dialect);
        String outermost = outermost(code);
        Matcher with = WITH.matcher(outermost);
        int start = with.lookingAt() ? with.end() : 0;
        int end = code.replaceFirst("[\\s;]+$", "").length();
        String orderBy = "";
        Matcher order = ORDER_BY.matcher(outermost).region(start, end);
        if (order.find()) {
            if (CHOOSES.matcher(outermost).find(start)) {
                if (orderIsWanted) {
                    return Optional.empty();
                }
            } else {
                String columns = sql.substring(start, order.start());
                Optional<String> keys = orderIsWanted
                        ? keysOf(sql, KEY.matcher(code).region(order.end(), end), columns)
                        : Optional.of("");
                if (keys.isEmpty() || code.indexOf('?', order.end()) >= 0) {
                    return Optional.empty();
                }
                orderBy = keys.get();
                end = order.start();
            }
        }
        return Optional.of(new Subquery(sql.substring(0, start), sql.substring(start, end), orderBy));
    }

    /** Whether the query gives only its first so many rows. */
    static boolean isLimited(String sql, JdbcDialect dialect) {
        return LIMITS.matcher(outermost(SqlLexer.codeOf(sql, dialect))).find();
    }

    /** The code with everything between brackets turned to spaces. */
    private static String outermost(String code) {
        char[] letters = code.toCharArray();
        int depth = 0;
        for (int at = 0; at < letters.length; at++) {
            depth -= letters[at] == ')' ? 1 : 0;
            boolean isWithin = depth > 0;
            depth += letters[at] == '(' ? 1 : 0;
            letters[at] = isWithin ? ' ' : letters[at];
        }
        return new String(letters);
    }

    /** A key such as o.id is the result's id only if the body selects just that. */
    private static Optional<String> keysOf(String sql, Matcher key, String body) {
        StringJoiner keys = new StringJoiner(", ", " ORDER BY ", "");
        while (key.find()) {
            String name = sql.substring(key.start(2), key.end(2));
            if (key.group(1) != null) {
                String table = Pattern.quote(sql.substring(key.start(1), key.end(1)));
                String selected = "(?is)(?:(?!\\bFROM\\b).)*?(?:\\bSELECT|\\bDISTINCT|,)\\s*(?:\\*|" + table
                        + "\\.(?:\\*|" + Pattern.quote(name) + "))\\s*(?:,|\\bFROM\\b)";
                if (!Pattern.compile(selected).matcher(body).lookingAt()) {
                    return Optional.empty();
                }
            }
            keys.add(name + key.group(3));
            if (key.end() == key.regionEnd()) {
                return Optional.of(keys.toString());
            }
        }
        return Optional.empty();
    }
}
