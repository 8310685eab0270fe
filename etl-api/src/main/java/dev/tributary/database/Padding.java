package dev.tributary.database;

import dev.tributary.data.Vector;

/** The spaces with which a CHAR(n) fills its values. */
public final class Padding {
    private Padding() {}

    public static Vector removeFrom(Vector text) {
        if (!text.holdsBytes()) {
            return text;
        }
        long[] spans = new long[text.size()];
        for (int row = 0; row < spans.length; row++) {
            int length = text.length(row);
            while (length > 0 && text.bytes()[text.start(row) + length - 1] == ' ') {
                length--;
            }
            spans[row] = Vector.span(text.start(row), length);
        }
        return text.withSpans(spans, text.bytes());
    }
}
