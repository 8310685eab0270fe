package dev.tributary.spec;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;

/**
 * An attribute's text with its variables filled in.
 *
 * @param literal the characters that came from a file's name, and so are never wildcards
 * @param unknown the variables that have no value yet; their {@code ${name}} is still in the text
 * @param variables all that were named, with or without a value
 */
public record Expanded(String text, BitSet literal, List<String> unknown, List<String> variables)
        implements Serializable {
    public Expanded(String text, BitSet literal, List<String> unknown) {
        this(text, literal, unknown, unknown);
    }

    public static Expanded of(String text) {
        return new Expanded(text, new BitSet(), List.of());
    }

    public static Expanded parse(Expanded text) {
        return text;
    }

    /** Whether it has a wildcard character that is only part of a name. */
    public boolean hasLiteralWildcard() {
        return literal.stream().anyMatch(at -> text.charAt(at) == '*' || text.charAt(at) == '?');
    }

    public boolean isKnown() {
        return unknown.isEmpty();
    }

    @Override
    public String toString() {
        return text;
    }
}
