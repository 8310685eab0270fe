package dev.tributary.spec;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills in {@code ${name}}, once: what a variable holds is never expanded. Doubling the $ escapes it. */
public interface Expander {
    int LONGEST = 2_000_000;

    /** Stands between a name and the text to take where it has none, as in a shell. */
    String OR_ELSE = ":-";
    /** The text for what stands between the braces, or null if it is not known yet. Throws a {@link Mistake} if there is none. */
    @Nullable
    Expanded valueOf(String reference);

    /** A reference without its default, which may be a secret. */
    static String nameIn(String reference) {
        return reference.split(OR_ELSE, 2)[0];
    }

    default Expanded expand(String written) {
        StringBuilder text = new StringBuilder();
        BitSet literal = new BitSet();
        List<String> unknown = new ArrayList<>();
        List<String> variables = new ArrayList<>();
        int from = 0;
        for (int open = written.indexOf("${"); open >= 0; open = written.indexOf("${", from)) {
            text.append(written, from, open);
            if (open > from && written.charAt(open - 1) == '$') {
                text.append('{');
                from = open + 2;
                continue;
            }
            int close = closing(written, open);
            String reference = written.substring(open + 2, close);
            String name = nameIn(reference);
            variables.add(name);
            Expanded value = valueOf(reference);
            if (value == null) {
                unknown.add(name);
                text.append("${").append(name).append('}');
            } else {
                int offset = text.length();
                if (offset + value.text().length() > LONGEST) {
                    throw new Mistake("with ${" + name + "} filled in, it is longer than the limit of "
                            + Wording.count(LONGEST, "character") + ". Check what that holds.");
                }
                value.literal().stream().forEach(at -> literal.set(offset + at));
                text.append(value.text());
            }
            from = close + 1;
        }
        return new Expanded(text.append(written, from, written.length()).toString(), literal, unknown, variables);
    }

    /** A default may hold references of its own. */
    private static int closing(String written, int open) {
        int depth = 0;
        for (int at = open; at < written.length(); at++) {
            depth += written.startsWith("${", at) ? 1 : written.charAt(at) == '}' ? -1 : 0;
            if (depth == 0) {
                return at;
            }
        }
        throw new Mistake("a ${ is never closed. Add the }, or write $${ for the characters themselves.");
    }
}
