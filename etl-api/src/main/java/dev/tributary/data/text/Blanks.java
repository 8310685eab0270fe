package dev.tributary.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Vector;

/** What counts as space round a value: spaces, tabs, line ends, and the no-break space that spreadsheets leave. */
public final class Blanks {
    private static final byte NO_BREAK_FIRST = (byte) 0xC2;
    private static final byte NO_BREAK_SECOND = (byte) 0xA0;

    private Blanks() {}

    public static String strip(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        long bare = strip(utf8, Vector.span(0, utf8.length));
        return Vector.lengthOf(bare) == utf8.length
                ? text
                : new String(utf8, Vector.startOf(bare), Vector.lengthOf(bare), UTF_8);
    }

    /** Narrows a span of UTF-8. */
    public static long strip(byte[] utf8, long span) {
        int from = Vector.startOf(span);
        int to = from + Vector.lengthOf(span);
        while (from < to && (isSpace(utf8[from]) || isNoBreak(utf8, from, to))) {
            from += isSpace(utf8[from]) ? 1 : 2;
        }
        while (from < to && (isSpace(utf8[to - 1]) || (to - from > 1 && isNoBreak(utf8, to - 2, to)))) {
            to -= isSpace(utf8[to - 1]) ? 1 : 2;
        }
        return Vector.span(from, to - from);
    }

    private static boolean isSpace(byte value) {
        return value == ' ' || (value >= '\t' && value <= '\r');
    }

    private static boolean isNoBreak(byte[] utf8, int at, int limit) {
        return utf8[at] == NO_BREAK_FIRST && at + 1 < limit && utf8[at + 1] == NO_BREAK_SECOND;
    }
}
