package dev.tributary.data.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;

/** Reads the usual spelling of a type straight from bytes. Whatever it declines goes to the type's {@link Syntax}. */
abstract class Scanner {
    static final Scanner NONE = new Scanner() {
        @Override
        Spelling append(byte[] text, int from, int to, VectorBuilder out) {
            return Spelling.UNKNOWN;
        }
    };

    /** Appends the value of the non-empty text, unless its spelling is unknown. */
    abstract Spelling append(byte[] text, int from, int to, VectorBuilder out);

    /**
     * Appends the rows after those that {@code out} has, up to {@code end} or to the first of an unknown spelling. The
     * commonest scanners override this only to call it, which gets each a compiled loop of its own.
     */
    Spelling appendRows(Vector text, int end, VectorBuilder out) {
        byte[] bytes = text.bytes();
        Spelling all = Spelling.OURS;
        for (int row = out.size(); row < end; row++) {
            int from = text.start(row);
            int length = text.length(row);
            Spelling spelling = length > 0 ? append(bytes, from, from + length, out) : appendEmpty(text, row, out);
            if (spelling != Spelling.OURS) {
                all = spelling;
                if (spelling == Spelling.UNKNOWN) {
                    break;
                }
            }
        }
        return all;
    }

    private static Spelling appendEmpty(Vector text, int row, VectorBuilder out) {
        if (!text.isNull(row)) {
            return Spelling.UNKNOWN;
        }
        out.appendNull();
        return Spelling.OURS;
    }

    /** For the spelling that most files have. */
    static Scanner of(Type type, TextStyle style, Syntax syntax) {
        if (syntax instanceof NumberSyntax numbers) {
            return numbers.scanner();
        }
        String format = style.format();
        if (format != null) {
            return syntax instanceof DatePattern
                    ? new LayoutScanner(
                            type, Objects.requireNonNullElse(style.locale(), Locale.ENGLISH), () -> List.of(format))
                    : NONE;
        }
        return switch (type.kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> DateScanner.of(type);
            case BOOLEAN -> new Booleans();
            case UUID -> new Uuids();
            default -> NONE;
        };
    }

    /** For spellings that are common enough, but that would slow the first scanner down. */
    static Scanner second(Type type, Syntax syntax) {
        if (syntax instanceof DateSyntax dates) {
            return new LayoutScanner(type, Locale.ENGLISH, dates::commonFormats);
        }
        return syntax instanceof NumberSyntax numbers ? numbers.longScanner() : NONE;
    }

    private static final class Booleans extends Scanner {
        private static final long TRUE = Words.get("true\0\0\0\0".getBytes(US_ASCII), 0);
        private static final long FALSE = Words.get("false\0\0\0".getBytes(US_ASCII), 0);

        @Override
        Spelling append(byte[] text, int from, int to, VectorBuilder out) {
            int length = to - from;
            if (length == 1 && (text[from] == '0' || text[from] == '1')) {
                out.appendLong(text[from] - '0');
                return Spelling.OTHER;
            }
            long lowerCase = (Words.get(text, from) | Words.ONES * 0x20) & Words.mask(length & 7);
            if (length > 5 || (lowerCase != TRUE && lowerCase != FALSE)) {
                return Spelling.UNKNOWN;
            }
            out.appendLong(lowerCase == TRUE ? 1 : 0);
            return Spelling.oursIf((Words.get(text, from) & Words.mask(length)) == lowerCase);
        }
    }

    private static final class Uuids extends Scanner {
        @Override
        Spelling append(byte[] text, int from, int to, VectorBuilder out) {
            if (to - from != 36) {
                return Spelling.UNKNOWN;
            }
            long high = 0;
            long low = 0;
            boolean isLowerCase = true;
            for (int at = 0; at < 36; at++) {
                int character = text[from + at];
                boolean dash = at == 8 || at == 13 || at == 18 || at == 23;
                if (dash ? character != '-' : !HexFormat.isHexDigit(character)) {
                    return Spelling.UNKNOWN;
                }
                if (!dash) {
                    isLowerCase &= character <= '9' || character >= 'a';
                    high = high << 4 | low >>> 60;
                    low = low << 4 | HexFormat.fromHexDigit(character);
                }
            }
            out.append128(high, low);
            return Spelling.oursIf(isLowerCase);
        }
    }
}
