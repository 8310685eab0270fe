package dev.tributary.expression;

import dev.tributary.diagnostic.Mistake;

/** A stretch of an expression's text, which places a mistake or a row error. */
record Excerpt(String source, int start, int end) {
    private static final int LONGEST_SHOWN = 80;

    Excerpt through(Excerpt last) {
        return new Excerpt(source, start, last.end);
    }

    String text() {
        return source.substring(start, end);
    }

    /** On one short line. */
    String shown() {
        String line = text().replaceAll("[\\s\\p{Cc}]+", " ");
        boolean cut = line.codePointCount(0, line.length()) > LONGEST_SHOWN;
        return "`" + (cut ? line.substring(0, line.offsetByCodePoints(0, LONGEST_SHOWN)) + "..." : line) + "`";
    }

    Mistake mistake(String message) {
        return new Mistake(place(message));
    }

    String place(String message) {
        if (start == source.length()) {
            return "at the end of the expression: " + message;
        }
        int lineStart = source.lastIndexOf('\n', start) + 1;
        long line =
                1 + source.chars().limit(start).filter(letter -> letter == '\n').count();
        return "at " + (source.contains("\n") ? "line " + line + ", " : "") + "character "
                + (source.codePointCount(lineStart, start) + 1) + " of the expression, " + shown() + ": " + message;
    }
}
