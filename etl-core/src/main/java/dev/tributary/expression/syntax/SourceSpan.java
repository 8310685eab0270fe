package dev.tributary.expression.syntax;

import dev.tributary.diagnostic.Mistake;

/** A stretch of an expression's text, which places a mistake or a row error. */
public record SourceSpan(String source, int start, int end) {
    private static final int LONGEST_SHOWN = 80;

    SourceSpan through(SourceSpan last) {
        return new SourceSpan(source, start, last.end);
    }

    public String text() {
        return source.substring(start, end);
    }

    /** On one short line. */
    public String shown() {
        String line = text().replaceAll("[\\s\\p{Cc}]+", " ");
        boolean cut = line.codePointCount(0, line.length()) > LONGEST_SHOWN;
        return "`" + (cut ? line.substring(0, line.offsetByCodePoints(0, LONGEST_SHOWN)) + "..." : line) + "`";
    }

    public Mistake mistake(String message) {
        return new Mistake(place(message));
    }

    public String place(String message) {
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
