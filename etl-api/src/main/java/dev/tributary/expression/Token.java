package dev.tributary.expression;

/** A word, a value or a symbol. {@code text} is without its quotes, brackets and escapes. */
record Token(Kind kind, String text, Excerpt at) {
    enum Kind {
        WORD,
        BRACKETED,
        VARIABLE,
        NUMBER,
        TEXT,
        SYMBOL,
        END
    }

    /** Whether it is that symbol, or that keyword in any letter case. */
    boolean is(String expected) {
        return (kind == Kind.SYMBOL || kind == Kind.WORD) && text.equalsIgnoreCase(expected);
    }
}
