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
    /** A variable's text, or null if it is not known yet. Throws a {@link Mistake} if there is no such variable. */
    @Nullable
    Expanded valueOf(String name);

    default Expanded expand(String written) {
        StringBuilder text = new StringBuilder();
        BitSet literal = new BitSet();
        List<String> unknown = new ArrayList<>();
        int from = 0;
        for (int open = written.indexOf("${"); open >= 0; open = written.indexOf("${", from)) {
            text.append(written, from, open);
            int close = written.indexOf('}', open);
            if (open > from && written.charAt(open - 1) == '$') {
                text.append('{');
                from = open + 2;
                continue;
            }
            if (close < 0) {
                throw new Mistake("a ${ is never closed. Add the }, or write $${ for the characters themselves.");
            }
            String name = written.substring(open + 2, close);
            Expanded value = valueOf(name);
            if (value == null) {
                unknown.add(name);
                text.append(written, open, close + 1);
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
        return new Expanded(text.append(written, from, written.length()).toString(), literal, unknown);
    }
}
