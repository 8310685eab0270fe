package dev.tributary.jdbc.dialect;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Ticks;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Wording;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** What a column cannot hold although its type of ours can, and that the database would change without a word. */
public interface ValueLimit {
    void check(Vector values, int row) throws BadValue;

    interface Fit {
        boolean test(Vector values, int row);
    }

    /** A limit on the values that are not NULL; {@code reason} continues a sentence that begins with the value. */
    static ValueLimit of(ErrorCode code, String reason, Fit fit) {
        BadValue fault = new BadValue(code, reason);
        return (values, row) -> {
            if (!values.isNull(row) && !fit.test(values, row)) {
                throw fault;
            }
        };
    }

    static ValueLimit notNull(ErrorCode code, String reason) {
        return (values, row) -> {
            if (values.isNull(row)) {
                throw new BadValue(code, reason);
            }
        };
    }

    /** For a value that is a long: an integer, or the ticks of a time. */
    static ValueLimit onLong(ErrorCode code, String reason, LongPredicate fits) {
        return of(code, reason, (values, row) -> fits.test(values.getLong(row)));
    }

    /** For the finite values of any type of number. */
    static ValueLimit onNumber(Type type, ErrorCode code, String reason, Predicate<BigDecimal> fits) {
        return of(
                code,
                reason,
                (values, row) -> type.kind() == Kind.FLOAT64
                        ? !Double.isFinite(values.getDouble(row))
                                || fits.test(ExactNumbers.shortest(values.getDouble(row)))
                        : fits.test(Values.getDecimal(type, values, row)));
    }

    static ValueLimit range(long least, long most) {
        String reason = "is outside the range from " + least + " to " + most;
        return onLong(ErrorCode.OVERFLOW, reason, value -> value >= least && value <= most);
    }

    /** For a time or a timestamp. */
    static ValueLimit secondPlaces(int places) {
        long step = ExactNumbers.powerOfTen(Ticks.FRACTION_DIGITS - places);
        return onLong(ErrorCode.TRUNCATION, finerThan(places), ticks -> ticks % step == 0);
    }

    static String finerThan(int secondPlaces) {
        return "is finer than the " + secondPlaces + " decimal places of a second that are kept";
    }

    static ValueLimit singlePrecision() {
        return of(ErrorCode.TRUNCATION, "has more digits than a 4-byte float holds", (values, row) -> {
            double value = values.getDouble(row);
            return Double.isNaN(value) || (float) value == value || TypeMapping.widen((float) value) == value;
        });
    }

    static ValueLimit digits(Type type, int most) {
        String reason = "has more than the " + most + " significant digits that are kept";
        return onNumber(
                type,
                ErrorCode.TRUNCATION,
                reason,
                number -> number.stripTrailingZeros().precision() <= most);
    }

    /** With negative {@code places}, a number is kept as a multiple of ten, a hundred and so on. */
    static ValueLimit places(Type type, int places) {
        return onNumber(type, ErrorCode.TRUNCATION, roundedTo(places), number -> hasAtMost(places, number));
    }

    static boolean hasAtMost(int places, BigDecimal number) {
        return number.signum() == 0 || number.stripTrailingZeros().scale() <= places;
    }

    static String roundedTo(int places) {
        return "would be rounded to "
                + (places < 0
                        ? "a multiple of " + BigDecimal.TEN.pow(-places)
                        : Wording.count(places, "decimal place"));
    }

    /** For text in a character set that holds ASCII, and that a message calls {@code name}. */
    static ValueLimit encodable(Charset charset, String name) {
        CharsetEncoder encoder = charset.newEncoder();
        return of(ErrorCode.CONVERSION, "has a character that " + name + " lacks", (text, row) -> {
            int length = text.length(row);
            boolean isAscii = Words.characters(text.bytes(), text.start(row), text.start(row) + length) == length;
            return isAscii || encoder.canEncode(text.getString(row));
        });
    }

    static ValueLimit finite() {
        return onLong(
                ErrorCode.OVERFLOW, "is not a finite number", bits -> Double.isFinite(Double.longBitsToDouble(bits)));
    }
}
