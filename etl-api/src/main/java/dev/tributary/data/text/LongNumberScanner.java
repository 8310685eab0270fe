package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.value.Floats;
import dev.tributary.data.value.WideNumber;
import java.nio.charset.StandardCharsets;
import tools.jackson.core.io.NumberInput;

/** Reads the numbers that {@link NumberScanner} leaves: those with separated groups, many digits or an exponent. */
final class LongNumberScanner extends Scanner {
    /** Stands for the separator of groups where there is none. UTF-8 has no such byte. */
    static final byte NO_GROUPS = -1;

    private static final int LONGEST = 64;
    private static final int GROUP_DIGITS = 3;

    private final Type type;
    private final Scanner usual;
    private final byte point;
    private final byte group;
    private final TextStyle style;

    LongNumberScanner(Type type, Scanner usual, byte point, byte group, TextStyle style) {
        this.style = style;
        this.type = type;
        this.usual = usual;
        this.point = point;
        this.group = group;
    }

    @Override
    Spelling append(byte[] text, int from, int to, VectorBuilder out) {
        int start = text[from] == '-' ? from + 1 : from;
        int wholeEnd = Digits.end(text, start, to);
        if (wholeEnd == start || to - from > LONGEST) {
            return Spelling.UNKNOWN;
        }
        if (wholeEnd < to && text[wholeEnd] == group) {
            return wholeEnd - start > GROUP_DIGITS || text[start] == '0'
                    ? Spelling.UNKNOWN
                    : appendGrouped(text, from, wholeEnd, to, out);
        }
        int end = wholeEnd + 1 < to && text[wholeEnd] == point ? Digits.end(text, wholeEnd + 1, to) : wholeEnd;
        if (style.doubtsDots() && end - wholeEnd == 1 + GROUP_DIGITS) {
            return Spelling.UNKNOWN;
        }
        if (type.isWideDecimal() && end == to) {
            return appendWide(text, from, wholeEnd, to, out);
        }
        boolean isFloat = end == to || (style.format() == null && isExponent(text, end, to));
        return type.kind() == Type.Kind.FLOAT64 && end != wholeEnd + 1 && isFloat
                ? appendFloat(text, from, to, out)
                : Spelling.UNKNOWN;
    }

    private Spelling appendGrouped(byte[] text, int from, int firstGroup, int to, VectorBuilder out) {
        byte[] bare = new byte[LONGEST + Words.PADDING];
        int length = firstGroup - from;
        Words.copy(text, from, bare, 0, length);
        int at = firstGroup;
        for (; at < to && text[at] == group; at += 1 + GROUP_DIGITS, length += GROUP_DIGITS) {
            if (Digits.end(text, at + 1, to) != at + 1 + GROUP_DIGITS) {
                return Spelling.UNKNOWN;
            }
            Words.copy(text, at + 1, bare, length, GROUP_DIGITS);
        }
        Words.copy(text, at, bare, length, to - at);
        boolean isRead = usual.append(bare, 0, length + to - at, out) != Spelling.UNKNOWN;
        return isRead ? Spelling.OTHER : Spelling.UNKNOWN;
    }

    private Spelling appendWide(byte[] text, int from, int wholeEnd, int to, VectorBuilder out) {
        boolean negative = text[from] == '-';
        int start = negative ? from + 1 : from;
        int places = Math.max(0, to - wholeEnd - 1);
        WideNumber number = new WideNumber();
        appendDigits(text, start, wholeEnd, number);
        appendDigits(text, to - places, to, number);
        if (places > type.scale()
                || !(negative ? number.negate() : number)
                        .shift(type.scale() - places)
                        .tryAppend(type, out)) {
            return Spelling.UNKNOWN;
        }
        return Spelling.oursIf(places == type.scale()
                && (places == 0 || point == '.')
                && (wholeEnd - start == 1 || text[start] != '0')
                && (!negative || number.signum() != 0));
    }

    private static void appendDigits(byte[] text, int from, int to, WideNumber number) {
        for (int at = from; at < to; at += 2 * Long.BYTES) {
            int count = Math.min(2 * Long.BYTES, to - at);
            number.appendDigits(Digits.read(text, at, count), count);
        }
    }

    /** One that may be beyond the range or the digits of a float is left to be refused. */
    private Spelling appendFloat(byte[] text, int from, int to, VectorBuilder out) {
        String written = new String(text, from, to - from, StandardCharsets.ISO_8859_1).replace((char) point, '.');
        double value = NumberInput.parseDouble(written, true);
        if (value == 0 || Double.isInfinite(value) || !Floats.isSurelyWritten(text, from, to, value)) {
            return Spelling.UNKNOWN;
        }
        out.appendDouble(value);
        return Spelling.OTHER;
    }

    private static boolean isExponent(byte[] text, int from, int to) {
        int digits = from + 1 < to && (text[from + 1] == '-' || text[from + 1] == '+') ? from + 2 : from + 1;
        return (text[from] == 'E' || text[from] == 'e')
                && digits < to
                && to - digits <= 3
                && Digits.end(text, digits, to) == to;
    }
}
