package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.Vector;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Ticks;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;

/** What a column cannot hold although its type of ours can, and that the database would change without a word. */
public interface ValueLimit {
    void check(Vector values, int row) throws BadValue;

    /** A limit on the values that are not NULL; {@code reason} continues a sentence that begins with the value. */
    static ValueLimit of(Fit fit, ErrorCode code, String reason) {
        BadValue fault = new BadValue(code, reason);
        return (values, row) -> {
            if (!values.isNull(row) && !fit.test(values, row)) {
                throw fault;
            }
        };
    }

    static ValueLimit range(long least, long most) {
        return of(
                (values, row) -> values.getLong(row) >= least && values.getLong(row) <= most,
                ErrorCode.OVERFLOW,
                "is outside the range from " + least + " to " + most);
    }

    /** For a time or a timestamp. */
    static ValueLimit secondPlaces(int places) {
        long step = ExactNumbers.powerOfTen(Ticks.FRACTION_DIGITS - places);
        return of(
                (values, row) -> values.getLong(row) % step == 0,
                ErrorCode.TRUNCATION,
                "is finer than the " + places + " decimal places of a second that are kept");
    }

    static ValueLimit singlePrecision() {
        return of(
                (values, row) -> {
                    double value = values.getDouble(row);
                    return Double.isNaN(value) || (float) value == value || Dialect.widen((float) value) == value;
                },
                ErrorCode.TRUNCATION,
                "has more digits than a 4-byte float holds");
    }

    /** For any type of number. */
    static ValueLimit digits(Type type, int most) {
        return of(
                (values, row) -> type.kind() == Kind.FLOAT64
                        ? !Double.isFinite(values.getDouble(row))
                                || ExactNumbers.shortest(values.getDouble(row)).precision() <= most
                        : Values.getDecimal(type, values, row)
                                        .stripTrailingZeros()
                                        .precision()
                                <= most,
                ErrorCode.TRUNCATION,
                "has more than the " + most + " significant digits that are kept");
    }

    static ValueLimit finite() {
        return of(
                (values, row) -> Double.isFinite(values.getDouble(row)), ErrorCode.OVERFLOW, "is not a finite number");
    }

    interface Fit {
        boolean test(Vector values, int row);
    }
}
