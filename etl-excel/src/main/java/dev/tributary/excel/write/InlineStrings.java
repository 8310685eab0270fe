package dev.tributary.excel.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.excel.xlsx.Escapes;

/** Writes cells of text, which are never formulas. Safe for any thread. */
final class InlineStrings {
    /** The most bytes that one byte of text becomes. */
    static final int GROWTH = Escapes.LENGTH;

    private static final String OPENING = " t=\"inlineStr\"><is><t";
    private static final Markup PRESERVE = new Markup(" xml:space=\"preserve\"");
    private static final Markup CLOSING = new Markup("</t></is></c>");
    private static final Markup AMPERSAND = new Markup("&amp;");
    private static final Markup LESS = new Markup("&lt;");
    private static final Markup GREATER = new Markup("&gt;");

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

    /** Writes the rest of a cell after its row number. */
    int write(Vector column, int row, byte[] out, int start) {
        byte[] text = column.bytes();
        int from = column.start(row);
        int to = from + column.length(row);
        int special = from;
        while (special < to && !NEEDS_CARE[text[special] & 0xFF]) {
            special++;
        }
        String rest = special < to ? new String(text, special, to - special, UTF_8) : "";
        byte first = from < to ? text[from] : (byte) 'a';
        boolean looksLikeFormula = first == '=' || first == '+' || first == '-' || first == '@';
        int at = (rest.indexOf('\n') >= 0 ? wrapped : looksLikeFormula ? quoted : plain).write(out, start);
        if (special < to || first == ' ' || (from < to && text[to - 1] == ' ')) {
            at = PRESERVE.write(out, at);
        }
        out[at++] = '>';
        Words.copy(text, from, out, at, special - from);
        at += special - from;
        return CLOSING.write(out, special < to ? escape(rest, out, at) : at);
    }

    private static int escape(String text, byte[] out, int start) {
        int end = start;
        for (byte letter : Escapes.encode(text, "\t\n").getBytes(UTF_8)) {
            switch (letter) {
                case '&' -> end = AMPERSAND.write(out, end);
                case '<' -> end = LESS.write(out, end);
                case '>' -> end = GREATER.write(out, end);
                default -> out[end++] = letter;
            }
        }
        return end;
    }
}
