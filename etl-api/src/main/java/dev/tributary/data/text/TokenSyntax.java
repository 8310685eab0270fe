package dev.tributary.data.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tributary.data.Type;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Mistake;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The spellings of Booleans, binary values and UUIDs. */
final class TokenSyntax {
    private static final Pattern UUID_FORMS = Pattern.compile(
            "(\\p{XDigit}{8})(-?)(\\p{XDigit}{4})\\2(\\p{XDigit}{4})\\2(\\p{XDigit}{4})\\2(\\p{XDigit}{12})");

    private TokenSyntax() {}

    static Syntax forBoolean(@Nullable String format) {
        Map<String, Boolean> words = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String pair : format != null ? List.of(format) : List.of("true|false", "1|0", "yes|no", "y|n", "t|f")) {
            String[] both = pair.split("\\|", -1);
            if (both.length != 2 || both[0].equalsIgnoreCase(both[1])) {
                throw new Mistake("a Boolean's format is its two words. Write it like format=\"ja|nein\".");
            }
            words.put(both[0].strip(), true);
            words.put(both[1].strip(), false);
        }
        return text -> {
            Boolean value = words.get(text);
            if (value == null) {
                throw Values.notA(Type.BOOLEAN);
            }
            return value;
        };
    }

    static Syntax forBinary(@Nullable String format) {
        boolean base64 = "base64".equals(format);
        if (format != null && !base64 && !format.equals("hex")) {
            throw new Mistake("binary has no format \"" + format + "\". Use hex or base64.");
        }
        return text -> {
            try {
                return base64
                        ? Base64.getDecoder().decode(text.replaceAll("\\s", ""))
                        : HexFormat.of().parseHex(text.replaceFirst("^[0\\\\][xX]", ""));
            } catch (IllegalArgumentException malformed) {
                throw new BadValue(ErrorCode.CONVERSION, "is not binary in " + (base64 ? "base64" : "hex digits"));
            }
        };
    }

    static UUID readUuid(String text) throws BadValue {
        boolean braced = text.startsWith("{") && text.endsWith("}");
        Matcher parts = UUID_FORMS.matcher(braced ? text.substring(1, text.length() - 1) : text);
        if (!parts.matches()) {
            throw Values.notA(Type.UUID);
        }
        return UUID.fromString(parts.replaceFirst("$1-$3-$4-$5-$6"));
    }

    static final class BooleanScanner extends Scanner {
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

    static final class UuidScanner extends Scanner {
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
