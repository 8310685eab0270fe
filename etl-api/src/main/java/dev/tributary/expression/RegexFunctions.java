package dev.tributary.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.BadValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Regular expressions. They mean what they do in RE2, and no value can hang a search or overflow the stack. */
final class RegexFunctions {
    private interface Search {
        void run(Cursor row, Matches matches) throws BadValue;
    }

    private RegexFunctions() {}

    static Term bind(BuiltIn function, Site site, List<Term> arguments) {
        Term text = site.text(arguments.get(0));
        String written = site.fixedText(arguments.get(1), "a pattern");
        if (written == null) {
            return Casts.withoutFormat(function == BuiltIn.REGEX_MATCH ? Type.BOOLEAN : Type.STRING);
        }
        Pattern pattern = site.placing(() -> Patterns.compile(written));
        QuickPattern quick = QuickPattern.of(written, function != BuiltIn.REGEX_MATCH);
        Supplier<Matches> finders = () -> new Matches(pattern, quick);
        if (function == BuiltIn.REGEX_MATCH) {
            return search(
                    site,
                    Type.BOOLEAN,
                    Scalar.Nulls.PROPAGATE,
                    finders,
                    (row, matches) -> row.give(matches.next()),
                    text);
        }
        if (function == BuiltIn.REGEX_EXTRACT) {
            Term group = arguments.size() > 2
                    ? site.integer(arguments.get(2))
                    : Constant.of(site.at(), Type.INT32, Math.min(1, pattern.groupCount()), true);
            if (group instanceof Constant fixed) {
                checkGroup(site, pattern, fixed.one.getLong(0));
            }
            return search(
                    site,
                    Type.STRING,
                    Scalar.Nulls.MAY_ARISE,
                    finders,
                    (row, matches) -> extract(row, matches, pattern),
                    text,
                    group);
        }
        String replacement = site.fixedText(arguments.get(2), "a replacement");
        if (replacement == null) {
            return Casts.withoutFormat(Type.STRING);
        }
        Search[] parts = partsOf(site, pattern, replacement);
        return search(
                site,
                Type.STRING,
                Scalar.Nulls.PROPAGATE,
                finders,
                (row, matches) -> replace(row, matches, parts),
                text);
    }

    private static Term search(
            Site site, Type type, Scalar.Nulls nulls, Supplier<Matches> finders, Search search, Term... operands) {
        Supplier<Kernel> kernels = () -> {
            Matches matches = finders.get();
            return row -> search.run(row, matches.in(row));
        };
        return site.fold(new Scalar(site.at(), type, nulls, kernels, List.of(operands)));
    }

    private static void extract(Cursor row, Matches matches, Pattern pattern) throws BadValue {
        int group = row.atLeast(0, 1, "a group");
        if (group > pattern.groupCount()) {
            throw Kernel.invalid("asks for a group that the pattern lacks");
        }
        if (matches.next() && matches.start(group) >= 0) {
            row.givePart(matches.start(group), matches.end(group));
        } else {
            row.out.appendNull();
        }
    }

    private static void replace(Cursor row, Matches matches, Search[] parts) throws BadValue {
        int from = row.start(0);
        while (matches.next()) {
            row.add(row.bytes(0), from, matches.start(0));
            for (Search part : parts) {
                part.run(row, matches);
            }
            from = matches.end(0);
        }
        row.add(row.bytes(0), from, row.end(0));
        row.giveText();
    }

    /** In the replacement $1 is a group and $$ a dollar sign. Anything else is itself. */
    private static Search[] partsOf(Site site, Pattern pattern, String replacement) {
        List<Search> parts = new ArrayList<>();
        for (Matcher part = Pattern.compile("\\$(\\d)|\\$\\$|\\$|[^$]+").matcher(replacement); part.find(); ) {
            if (part.group(1) == null) {
                byte[] literal = (part.group().startsWith("$") ? "$" : part.group()).getBytes(UTF_8);
                byte[] padded = Cursor.padded(literal);
                parts.add((row, matches) -> row.add(padded, 0, literal.length));
            } else {
                int group = Integer.parseInt(part.group(1));
                checkGroup(site, pattern, group);
                parts.add((row, matches) ->
                        row.add(row.bytes(0), Math.max(0, matches.start(group)), Math.max(0, matches.end(group))));
            }
        }
        return parts.toArray(Search[]::new);
    }

    private static void checkGroup(Site site, Pattern pattern, long group) {
        if (group < 0 || group > pattern.groupCount()) {
            throw site.mistake("the pattern has no group " + group + ". Put (parentheses) round the part to take.");
        }
    }
}
