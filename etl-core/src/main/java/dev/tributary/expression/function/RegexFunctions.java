package dev.tributary.expression.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.tributary.data.Type;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.expression.check.CallSite;
import dev.tributary.expression.eval.Constant;
import dev.tributary.expression.eval.Expression;
import dev.tributary.expression.eval.Kernel;
import dev.tributary.expression.eval.RowCursor;
import dev.tributary.function.ScalarFunction.Nulls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Regular expressions. They mean what they do in RE2, and no value can hang a search or overflow the stack. */
final class RegexFunctions {
    private interface Search {
        void run(RowCursor row, Matches matches) throws BadValue;
    }

    private RegexFunctions() {}

    static Expression bind(BuiltIn function, CallSite site, List<Expression> arguments) {
        boolean tests = function == BuiltIn.REGEX_MATCH;
        Type type = tests ? Type.BOOLEAN : Type.STRING;
        List<Expression> operands = new ArrayList<>(List.of(site.text(arguments.get(0))));
        String written = site.fixedText(arguments.get(1), "a pattern");
        if (written == null) {
            return Constant.unknown(type);
        }
        Pattern pattern = site.placing(() -> Patterns.compile(written));
        Search search;
        if (tests) {
            search = (row, matches) -> row.append(matches.next());
        } else if (function == BuiltIn.REGEX_EXTRACT) {
            operands.add(
                    arguments.size() > 2
                            ? site.integer(arguments.get(2))
                            : Constant.of(site.at(), Type.INT32, Math.min(1, pattern.groupCount()), true));
            if (operands.get(1) instanceof Constant group) {
                checkGroup(site, pattern, group.vector().getLong(0));
            }
            search = (row, matches) -> extract(row, matches, pattern);
        } else {
            String replacement = site.fixedText(arguments.get(2), "a replacement");
            if (replacement == null) {
                return Constant.unknown(type);
            }
            Search[] parts = partsOf(site, pattern, replacement);
            search = (row, matches) -> replace(row, matches, parts);
        }
        QuickPattern quick = QuickPattern.of(written, !tests);
        Supplier<Kernel> kernels = () -> {
            Matches matches = new Matches(pattern, quick);
            return row -> search.run(row, matches.in(row.bytes(0), row.start(0), row.end(0)));
        };
        return site.compute(
                type, function == BuiltIn.REGEX_EXTRACT ? Nulls.MAY_ARISE : Nulls.PROPAGATE, kernels, operands);
    }

    private static void extract(RowCursor row, Matches matches, Pattern pattern) throws BadValue {
        int group = row.atLeast(0, 1, "a group");
        if (group > pattern.groupCount()) {
            throw Kernel.invalid("asks for a group that the pattern lacks");
        }
        if (matches.next() && matches.start(group) >= 0) {
            row.appendSlice(matches.start(group), matches.end(group));
        } else {
            row.out().appendNull();
        }
    }

    private static void replace(RowCursor row, Matches matches, Search[] parts) throws BadValue {
        int from = row.start(0);
        while (matches.next()) {
            row.write(row.bytes(0), from, matches.start(0));
            for (Search part : parts) {
                part.run(row, matches);
            }
            from = matches.end(0);
        }
        row.write(row.bytes(0), from, row.end(0));
        row.appendText();
    }

    /** In the replacement $1 is a group and $$ a dollar sign. Anything else is itself. */
    private static Search[] partsOf(CallSite site, Pattern pattern, String replacement) {
        List<Search> parts = new ArrayList<>();
        for (Matcher part = Pattern.compile("\\$(\\d)|\\$\\$|\\$|[^$]+").matcher(replacement); part.find(); ) {
            if (part.group(1) == null) {
                byte[] literal = (part.group().startsWith("$") ? "$" : part.group()).getBytes(UTF_8);
                byte[] padded = Arrays.copyOf(literal, literal.length + Words.PADDING);
                parts.add((row, matches) -> row.write(padded, 0, literal.length));
            } else {
                int group = Integer.parseInt(part.group(1));
                checkGroup(site, pattern, group);
                parts.add((row, matches) ->
                        row.write(row.bytes(0), Math.max(0, matches.start(group)), Math.max(0, matches.end(group))));
            }
        }
        return parts.toArray(Search[]::new);
    }

    private static void checkGroup(CallSite site, Pattern pattern, long group) {
        if (group < 0 || group > pattern.groupCount()) {
            throw site.mistake("the pattern has no group " + group + ". Put (parentheses) round the part to take.");
        }
    }
}
