package dev.tributary.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.BadValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Regular expressions. RE2 neither backtracks nor recurses over a value, so no value can hang it or overflow the stack. */
final class RegexFunctions {
    private RegexFunctions() {}

    static Term bind(BuiltIn function, Site site, List<Term> arguments) {
        Term text = site.text(arguments.get(0));
        String written = site.fixedText(arguments.get(1), "a pattern");
        if (written == null) {
            return Casts.withoutFormat(function == BuiltIn.REGEX_MATCH ? Type.BOOLEAN : Type.STRING);
        }
        Pattern pattern = site.placing(() -> Patterns.compile(written));
        if (function == BuiltIn.REGEX_MATCH) {
            return site.compute(
                    Type.BOOLEAN, row -> row.give(pattern.matcher(row.string(0)).find()), text);
        }
        if (function == BuiltIn.REGEX_EXTRACT) {
            Term group = arguments.size() > 2
                    ? site.integer(arguments.get(2))
                    : Constant.of(site.at(), Type.INT32, Math.min(1, pattern.groupCount()), true);
            if (group instanceof Constant fixed) {
                checkGroup(site, pattern, fixed.one.getLong(0));
            }
            return site.computeOrNull(Type.STRING, row -> extract(row, pattern), text, group);
        }
        String replacement = site.fixedText(arguments.get(2), "a replacement");
        return replacement == null ? Casts.withoutFormat(Type.STRING) : replacing(site, text, pattern, replacement);
    }

    private static void extract(Cursor row, Pattern pattern) throws BadValue {
        int group = row.atLeast(0, 1, "a group");
        if (group > pattern.groupCount()) {
            throw Kernel.invalid("asks for a group that the pattern lacks");
        }
        Matcher matcher = pattern.matcher(row.string(0));
        row.giveValue(matcher.find() ? matcher.group(group) : null);
    }

    /** In the replacement $1 is a group and $$ a dollar sign. Anything else is itself. */
    private static Term replacing(Site site, Term text, Pattern pattern, String replacement) {
        List<Function<Matcher, @Nullable String>> parts = new ArrayList<>();
        for (Matcher part = Pattern.compile("\\$(\\d)|\\$\\$|\\$|[^$]+").matcher(replacement); part.find(); ) {
            if (part.group(1) == null) {
                String literal = part.group().startsWith("$") ? "$" : part.group();
                parts.add(match -> literal);
            } else {
                int group = Integer.parseInt(part.group(1));
                checkGroup(site, pattern, group);
                parts.add(match -> match.group(group));
            }
        }
        return site.compute(
                Type.STRING,
                row -> {
                    String value = row.string(0);
                    int from = 0;
                    for (Matcher match = pattern.matcher(value); match.find(); ) {
                        // After an empty match RE2/J moves on by a char, which may be half of a character.
                        if (match.start() < value.length() && Character.isLowSurrogate(value.charAt(match.start()))) {
                            continue;
                        }
                        add(row, value.substring(from, match.start()));
                        for (Function<Matcher, @Nullable String> part : parts) {
                            add(row, Objects.requireNonNullElse(part.apply(match), ""));
                        }
                        from = match.end();
                    }
                    add(row, value.substring(from));
                    row.giveText();
                },
                text);
    }

    private static void add(Cursor row, String text) throws BadValue {
        byte[] bytes = text.getBytes(UTF_8);
        row.add(bytes, 0, bytes.length);
    }

    private static void checkGroup(Site site, Pattern pattern, long group) {
        if (group < 0 || group > pattern.groupCount()) {
            throw site.mistake("the pattern has no group " + group + ". Put (parentheses) round the part to take.");
        }
    }
}
