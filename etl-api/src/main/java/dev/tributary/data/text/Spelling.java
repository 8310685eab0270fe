package dev.tributary.data.text;

/** What a {@link Scanner} makes of a value's text. */
enum Spelling {
    /** Not read. */
    UNKNOWN,
    OTHER,
    /** Just as {@link TextFormatter} writes the value. */
    OURS;

    static Spelling oursIf(boolean isOurs) {
        return isOurs ? OURS : OTHER;
    }
}
