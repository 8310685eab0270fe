package dev.tributary.excel.write;

import dev.tributary.data.Words;
import dev.tributary.excel.xlsx.Escapes;

/** Writes cells of text, which are never formulas. Safe for any thread. */
final class InlineStrings {
    /** The most bytes that one byte of text becomes. */
    static final int GROWTH = "_x0001_".length();

    private static final String OPENING = " t=\"inlineStr\"><is><t";
    private static final Markup PRESERVE = new Markup(" xml:space=\"preserve\"");
    private static final Markup CLOSING = new Markup("</t></is></c>");
    private static final Markup AMPERSAND = new Markup("&amp;");
    private static final Markup LESS = new Markup("&lt;");
    private static final Markup GREATER = new Markup("&gt;");
    private static final Markup ESCAPE = new Markup("_x0000_");

    /** U+FFFE and U+FFFF, which XML cannot hold, begin with this byte. */
    private static final byte LAST_OF_PLANE = (byte) 0xEF;

    private static final boolean[] NEEDS_CARE = new boolean[256];

    static {
        for (int value = 0; value < NEEDS_CARE.length; value++) {
            NEEDS_CARE[value] = value < ' ' || "&<>_".indexOf(value) >= 0 || (byte) value == LAST_OF_PLANE;
        }
    }

    private final Markup plain;
    private final Markup quoted;
    private final Markup wrapped;

    /** The styles of ordinary text, of text that looks like a formula, and of text with several lines. */
    InlineStrings(int plain, int quoted, int wrapped) {
        this.plain = Markup.afterReference(plain, OPENING);
        this.quoted = Markup.afterReference(quoted, OPENING);
        this.wrapped = Markup.afterReference(wrapped, OPENING);
    }

    /** Writes the rest of a cell after its row number. {@code text} must be padded. */
    int write(byte[] text, int from, int to, byte[] out, int start) {
        int special = from;
        while (special < to && !NEEDS_CARE[text[special] & 0xFF]) {
            special++;
        }
        byte first = from < to ? text[from] : (byte) 'a';
        boolean hasLines = special < to && hasLineEnd(text, special, to);
        boolean looksLikeFormula = first == '=' || first == '+' || first == '-' || first == '@';
        int at = (hasLines ? wrapped : looksLikeFormula ? quoted : plain).write(out, start);
        if (special < to || first == ' ' || (from < to && text[to - 1] == ' ')) {
            at = PRESERVE.write(out, at);
        }
        out[at++] = '>';
        Words.copy(text, from, out, at, special - from);
        at += special - from;
        return CLOSING.write(out, special < to ? escape(text, special, to, out, at) : at);
    }

    private static boolean hasLineEnd(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text[at] == '\n') {
                return true;
            }
        }
        return false;
    }

    private static int escape(byte[] text, int from, int to, byte[] out, int start) {
        int end = start;
        for (int at = from; at < to; at++) {
            byte letter = text[at];
            if (letter == '&' || letter == '<' || letter == '>') {
                end = (letter == '&' ? AMPERSAND : letter == '<' ? LESS : GREATER).write(out, end);
            } else if (isControl(letter) || (letter == '_' && wouldReadAsEscape(text, at, to))) {
                end = escapeUnit(letter, out, end);
            } else if (letter == LAST_OF_PLANE && isNotACharacter(text, at)) {
                end = escapeUnit(0xFFFE | (text[at + 2] & 1), out, end);
                at += 2;
            } else {
                out[end++] = letter;
            }
        }
        return end;
    }

    /** The closing underscore may also be the first of the next character's escape. */
    private static boolean wouldReadAsEscape(byte[] text, int at, int to) {
        int last = at + GROWTH - 1;
        return last < to
                && Escapes.unitBegunAt(text, at) >= 0
                && (text[last] == '_' || isControl(text[last]) || isNotACharacter(text, last));
    }

    /** A carriage return counts, since XML would read it as a line feed. */
    private static boolean isControl(byte letter) {
        return letter >= 0 && letter < ' ' && letter != '\n' && letter != '\t';
    }

    private static boolean isNotACharacter(byte[] text, int at) {
        return text[at] == LAST_OF_PLANE && text[at + 1] == (byte) 0xBF && (text[at + 2] | 1) == (byte) 0xBF;
    }

    private static int escapeUnit(int unit, byte[] out, int at) {
        int end = ESCAPE.write(out, at);
        for (int digit = 0; digit < 4; digit++) {
            out[end - 2 - digit] = (byte) "0123456789ABCDEF".charAt((unit >> (4 * digit)) & 0xF);
        }
        return end;
    }
}
