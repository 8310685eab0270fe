package dev.tributary.http.odata;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Expander;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills the variables of a filter in so that each stays one value, whatever it holds. */
final class FilterText {
    /** Stands for a variable. No XML can have it. */
    private static final char PLACE = '\0';

    /** A number, a GUID, a Boolean, a date, a time or an instant. */
    private static final Pattern BARE_VALUE = Pattern.compile(
            "-?\\d+(\\.\\d+)?([eE][+-]?\\d+)?|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|true|false"
                    + "|\\d{4}-\\d\\d-\\d\\d(T\\d\\d:[\\d:.]+(Z|[+-]\\d\\d:\\d\\d))?|\\d\\d:[\\d:.]+");

    private static final Pattern MOMENT =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[ T](\\d\\d:[\\d:.]+)(Z|[+-]\\d\\d:\\d\\d)?");

    private FilterText() {}

    static Expanded expand(String written, Expander variables) {
        Deque<String> names = new ArrayDeque<>();
        Expander marker = name -> {
            names.add(name);
            return Expanded.of(String.valueOf(PLACE));
        };
        StringBuilder filter = new StringBuilder();
        List<String> unknown = new ArrayList<>();
        boolean isQuoted = false;
        Expanded marked = marker.expand(written.strip());
        for (char letter : marked.text().toCharArray()) {
            if (letter != PLACE) {
                isQuoted ^= letter == '\'';
                filter.append(letter);
                continue;
            }
            String name = names.remove();
            Expanded value = variables.valueOf(name);
            if (value == null) {
                unknown.add(name);
            } else {
                filter.append(
                        isQuoted
                                ? value.text().replace("'", "''")
                                : bare(name, value.text().strip()));
            }
        }
        if (isQuoted) {
            throw new Mistake(
                    "a quote in filter is never closed. Close it; within text, an apostrophe is written twice.");
        }
        return new Expanded(filter.toString(), new BitSet(), unknown, marked.variables());
    }

    /** A timestamp without a zone is in UTC, as the timestamps that the source gives are. */
    private static String bare(String name, String value) {
        Matcher moment = MOMENT.matcher(value);
        String literal = moment.matches()
                ? moment.group(1) + "T" + moment.group(2) + Objects.requireNonNullElse(moment.group(3), "Z")
                : value;
        if (!BARE_VALUE.matcher(literal).matches()) {
            throw new Mistake("${" + name
                    + "} in filter is not a number, date, GUID or Boolean like 12.5 or 2024-01-31. If it is text, write '${"
                    + name + "}'.");
        }
        return literal;
    }
}
