package dev.tributary.excel.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.component.source.XmlEntities;
import dev.tributary.data.Words;
import java.util.regex.Pattern;

/** The {@code _x000D_} by which a workbook spells characters that XML cannot hold. */
public final class Escapes {
    private static final int LENGTH = "_x000D_".length();
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\\x00-\\x1F]|_(?=x\\p{XDigit}{4}_)");

    private Escapes() {}

    /** The UTF-16 unit that an escape at this offset stands for, or -1 if none is there. */
    private static int unitAt(byte[] text, int at, int limit) {
        return at + LENGTH <= limit && text[at + LENGTH - 1] == '_' ? unitBegunAt(text, at) : -1;
    }

    /** The same, whatever stands in place of the closing underscore. */
    public static int unitBegunAt(byte[] text, int at) {
        return text[at] == '_' && text[at + 1] == 'x' ? XmlEntities.digits(text, at + 2, at + LENGTH - 1, 16) : -1;
    }

    /** For an attribute, in which XML would not keep a line end. */
    public static String encode(String text) {
        return NEEDS_ESCAPE
                .matcher(text)
                .replaceAll(unit -> "_x%04X_".formatted((int) unit.group().charAt(0)));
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
