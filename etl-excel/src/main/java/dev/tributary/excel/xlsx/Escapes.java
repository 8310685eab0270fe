package dev.tributary.excel.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.component.source.XmlEntities;
import dev.tributary.data.Words;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** The {@code _x000D_} by which a workbook spells characters that XML cannot hold. */
public final class Escapes {
    public static final int LENGTH = "_x000D_".length();
    private static final Pattern BEGINNING = Pattern.compile("_x\\p{XDigit}{4}");

    private Escapes() {}

    /** The UTF-16 unit that an escape at this offset stands for, or -1 if none is there. */
    private static int unitAt(byte[] text, int at, int limit) {
        boolean isFramed =
                at + LENGTH <= limit && text[at] == '_' && text[at + 1] == 'x' && text[at + LENGTH - 1] == '_';
        return isFramed ? XmlEntities.digits(text, at + 2, at + LENGTH - 1, 16) : -1;
    }

    /** XML keeps a tab and a line feed in an element's text, so there they may be {@code kept}; in an attribute it keeps none. */
    public static String encode(String text, String kept) {
        StringBuilder encoded = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            char unit = text.charAt(at);
            if (needsEscape(unit, kept) || (unit == '_' && wouldReadAsEscape(text, at, kept))) {
                encoded.append("_x")
                        .append(HexFormat.of().withUpperCase().toHexDigits(unit))
                        .append('_');
            } else {
                encoded.append(unit);
            }
        }
        return encoded.toString();
    }

    private static boolean needsEscape(char unit, String kept) {
        return (unit < ' ' && kept.indexOf(unit) < 0) || unit >= 0xFFFE;
    }

    /** The closing underscore may also be the first of the next character's escape. */
    private static boolean wouldReadAsEscape(String text, int at, String kept) {
        int last = at + LENGTH - 1;
        return last < text.length()
                && (text.charAt(last) == '_' || needsEscape(text.charAt(last), kept))
                && BEGINNING.matcher(text).region(at, last).matches();
    }

    public static String decode(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new String(bytes, 0, decode(bytes, 0, bytes.length), UTF_8);
    }

    /** Decodes the escapes in place, and returns the new end. Half a surrogate pair is left as it is spelt. */
    static int decode(byte[] text, int from, int to) {
        int end = from;
        for (int at = from; at < to; ) {
            int unit = unitAt(text, at, to);
            int low = unit >= 0 && Character.isHighSurrogate((char) unit) ? unitAt(text, at + LENGTH, to) : -1;
            if (low >= 0 && Character.isLowSurrogate((char) low)) {
                end = Words.putUtf8(Character.toCodePoint((char) unit, (char) low), text, end);
                at += 2 * LENGTH;
            } else if (unit >= 0 && !Character.isSurrogate((char) unit)) {
                end = Words.putUtf8(unit, text, end);
                at += LENGTH;
            } else {
                text[end++] = text[at++];
            }
        }
        return end;
    }
}
