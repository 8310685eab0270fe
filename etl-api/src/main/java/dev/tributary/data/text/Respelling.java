package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets a syntax read the unusual spellings that have one meaning, and names the cause for those that need a setting. */
record Respelling(Type type, boolean hasFormat, Syntax plain) implements Syntax {
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");
    private static final Pattern NEGATIVE = Pattern.compile("\\( *([\\d.,][^()]*?) *\\)|([\\d.,][^-]*?) ?[-\\u2212]");
    private static final Pattern WITH_UNIT =
            Pattern.compile("[-(]?(?:\\p{Sc} ?-?[\\d.,' ]+|[\\d.,' ]+\\h?[\\p{Sc}%])\\)?");
    private static final Pattern DAY_NUMBER = Pattern.compile("[1-6]\\d{4}(?:[.,]\\d+)?");

    private static final Pattern DAY_WITH_OFFSET = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?:Z|[+-]\\d\\d:\\d\\d)");

    /** No number or date with an unusual spelling is longer. */
    private static final int LONGEST = 100;

    @Override
    public Object read(String text) throws BadValue {
        try {
            return plain.read(text);
        } catch (BadValue fault) {
            if (fault.code() != ErrorCode.CONVERSION || text.length() > LONGEST) {
                throw fault;
            }
            String usual = usual(text);
            if (usual.isEmpty() || usual.equals(text)) {
                throw explained(text, fault);
            }
            return plain.read(usual);
        }
    }

    /** Without the marks that copying leaves, in ASCII's own digits, and with a ledger's sign in front. */
    private String usual(String text) {
        char[] letters = INVISIBLE.matcher(text).replaceAll("").toCharArray();
        for (int at = 0; at < letters.length; at++) {
            boolean isFullWidth = letters[at] >= '\uFF01' && letters[at] <= '\uFF5E';
            letters[at] = isFullWidth
                    ? (char) (letters[at] - 0xFEE0)
                    : Character.isSpaceChar(letters[at]) ? ' ' : letters[at];
        }
        String bare = new String(letters).strip();
        Matcher negative = NEGATIVE.matcher(bare);
        return type.isNumber() && !hasFormat && negative.matches() ? negative.replaceFirst("-$1$2") : bare;
    }

    private BadValue explained(String text, BadValue fault) {
        if (!hasFormat && type.isNumber() && WITH_UNIT.matcher(text).matches()) {
            return because(fault, "a currency or percent sign needs a format, such as $#,##0.00 or 0.0%");
        }
        boolean isDay = type.kind() == Type.Kind.DATE || type.kind() == Type.Kind.TIMESTAMP;
        if (isDay && !hasFormat && DAY_WITH_OFFSET.matcher(text).matches()) {
            return because(fault, "it has a zone; to read the day without that, set format=\"yyyy-MM-dd[XXX]\"");
        }
        if (isDay && DAY_NUMBER.matcher(text).matches()) {
            return because(
                    fault,
                    "it looks like a spreadsheet's day number, saved from a cell that was not formatted as a date");
        }
        return fault;
    }

    private static BadValue because(BadValue fault, String cause) {
        return new BadValue(fault.code(), fault.getMessage() + " (" + cause + ")");
    }
}
