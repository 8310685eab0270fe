package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.spec.Internal;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** The types in which 1.234 has two readings, since its writer may be of a country where that is over a thousand. */
@Internal
public enum DotDoubt {
    /** A program wrote it, or the file has shown what its dots are. */
    NONE,
    INTEGERS,
    /** Those that hold fewer than the three decimal places that it would have. */
    FEWER_PLACES,
    ALL;

    private static final Pattern DOT_OR_GROUP = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");
    private static final Pattern FRACTION = Pattern.compile("[+-]?\\d*\\.\\d+(?:[eE][+-]?\\d+)?");

    public static boolean mayBeGrouped(String number) {
        return DOT_OR_GROUP.matcher(number).matches();
    }

    /** Whether it has a dot that can only be a decimal point, as in 0.125 or 12.5. */
    public static boolean showsAPoint(String number) {
        return FRACTION.matcher(number).matches() && !mayBeGrouped(number);
    }

    boolean covers(Type type, String number) {
        if (this == NONE || !mayBeGrouped(number)) {
            return false;
        }
        if (!type.isExactNumber()) {
            return this == ALL;
        }
        BigDecimal value = new BigDecimal(number);
        // A decimal that would have to be rounded is a row error, and so is not misread.
        boolean hasSpareZeros =
                type.scale() < value.scale() && value.stripTrailingZeros().scale() <= type.scale();
        return value.precision() <= ExactNumbers.wholeDigits(type)
                && (this == ALL || type.scale() == 0 || (this == FEWER_PLACES && hasSpareZeros));
    }
}
