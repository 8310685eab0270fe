package dev.tributary.component.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.value.Ticks;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.IntPredicate;

/** Checks values against their type. A checksum shows only that they are as their writer left them. */
final class CacheValues {
    private static final int WIDE = 16;
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private CacheValues() {}

    static boolean suit(Type type, Vector values) {
        return switch (type.kind()) {
            case INT32, INT64, FLOAT64, BINARY -> true;
            case BOOLEAN -> within(0, 1, values);
            case DATE -> within(FIRST_DAY, LAST_DAY, values);
            case TIME -> within(0, Ticks.PER_DAY - 1, values);
            case TIMESTAMP, TIMESTAMPTZ ->
                within(FIRST_DAY * Ticks.PER_DAY, (LAST_DAY + 1) * Ticks.PER_DAY - 1, values);
            case DECIMAL -> haveAtMostDigits(type, values);
            case UUID -> all(values, row -> values.length(row) == WIDE);
            case STRING -> all(values, row -> isText(values, row, type.size() == 0 ? Integer.MAX_VALUE : type.size()));
        };
    }

    private static boolean haveAtMostDigits(Type type, Vector values) {
        BigInteger beyond = BigInteger.TEN.pow(type.size());
        return type.isWideDecimal()
                ? all(
                        values,
                        row -> values.length(row) == WIDE
                                && new BigInteger(values.bytes(), values.start(row), WIDE)
                                                .abs()
                                                .compareTo(beyond)
                                        < 0)
                : within(1 - beyond.longValue(), beyond.longValue() - 1, values);
    }

    /** NULL is held as 0, which every range has. */
    private static boolean within(long least, long most, Vector values) {
        boolean within = true;
        for (int row = 0; row < values.size(); row++) {
            within &= values.getLong(row) >= least && values.getLong(row) <= most;
        }
        return within;
    }

    private static boolean isText(Vector values, int row, int mostCharacters) {
        long seen = 0;
        int length = values.length(row);
        for (int at = 0; at < length; at += Long.BYTES) {
            long word = Words.get(values.bytes(), values.start(row) + at);
            seen |= length - at < Long.BYTES ? word & Words.mask(length - at) : word;
        }
        if ((seen & Words.HIGH_BITS) == 0) {
            return length <= mostCharacters;
        }
        String text = values.getString(row);
        return text.codePointCount(0, text.length()) <= mostCharacters
                && Arrays.equals(text.getBytes(UTF_8), values.getBytes(row));
    }

    private static boolean all(Vector values, IntPredicate suits) {
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row) && !suits.test(row)) {
                return false;
            }
        }
        return true;
    }
}
