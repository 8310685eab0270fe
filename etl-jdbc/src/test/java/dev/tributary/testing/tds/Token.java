package dev.tributary.testing.tds;

import java.util.List;
import java.util.Locale;

/**
 * A piece of T-SQL.
 *
 * @param parts those of a name, unquoted; one that was left out is empty
 */
record Token(String text, List<String> parts) {
    /** As a keyword or a symbol. Quotes keep anything else from equalling one. */
    String word() {
        return text.toUpperCase(Locale.ROOT);
    }

    boolean is(String word) {
        return text.equalsIgnoreCase(word);
    }

    boolean isName() {
        return !parts.isEmpty();
    }

    boolean isVariable() {
        return text.startsWith("@");
    }

    boolean isString() {
        return text.endsWith("'");
    }

    /** The last part. */
    String name() {
        return parts.get(parts.size() - 1);
    }

    String string() {
        return text.substring(text.indexOf('\'') + 1, text.length() - 1).replace("''", "'");
    }
}
