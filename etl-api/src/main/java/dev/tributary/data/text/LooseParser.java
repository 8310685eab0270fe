package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;

/** Reads text as {@link TextParser} does, but leaves it to the caller to fit the value to the type, as by rounding. */
public final class LooseParser {
    private final Type type;
    private final Syntax syntax;

    public LooseParser(Type type, TextStyle style) {
        this.type = type;
        syntax = Syntax.of(type, style);
    }

    /** Blank text is a fault here, not NULL. */
    public Object read(String text) throws BadValue {
        String bare = Blanks.strip(text);
        if (bare.isEmpty()) {
            throw Values.notA(type);
        }
        Object value = syntax.read(bare);
        if (value instanceof Undecided undecided) {
            throw undecided.fault();
        }
        return value;
    }
}
