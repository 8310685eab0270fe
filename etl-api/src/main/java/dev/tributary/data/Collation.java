package dev.tributary.data;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/** How text is ordered, and which texts are equal. */
public record Collation(String name) implements Serializable {
    public static final Collation BINARY = new Collation("binary");
    public static final Collation IGNORE_CASE = new Collation("ignore-case");

    public static Collation parse(String text) {
        for (Collation collation : List.of(BINARY, IGNORE_CASE)) {
            if (collation.name.equalsIgnoreCase(text.strip())) {
                return collation;
            }
        }
        return new Collation(LanguageCollation.canonicalTag(text.strip()));
    }

    /** Whether {@link #comparable} gives UTF-8, rather than bytes of any value. */
    public boolean givesText() {
        return equals(BINARY) || equals(IGNORE_CASE);
    }

    /** Maps text to bytes whose unsigned order is this collation's. The function is safe for any thread. */
    public UnaryOperator<Vector> comparable() {
        if (equals(BINARY)) {
            return text -> text;
        }
        return equals(IGNORE_CASE) ? LetterCase.FOLDED::change : new LanguageCollation(name)::sortKeys;
    }

    @Override
    public String toString() {
        return name;
    }
}
