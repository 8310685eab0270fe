package dev.tributary.connection.jdbc;

import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Wording;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What PostgreSQL would cut or round in the types that we have none for, and in arrays of any type. */
final class PostgresLimits {
    private static final int NAME_BYTES = 63;
    private static final int MICROSECOND_PLACES = 6;
    private static final Pattern ELEMENT = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[^{},\"\\s][^{},]*+");
    private static final Pattern NUMBER = Pattern.compile("(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,4})?");
    private static final Pattern TIME_OF_DAY =
            Pattern.compile("[ T](?!0?0:00(?::00(?:\\.0++)?+)?+(?![:.\\d]))\\d\\d?:\\d");

    private PostgresLimits() {}

    static Optional<ValueLimit> of(Target target) {
        DbColumn column = target.column();
        int places = PostgresDialect.placesOf(column);
        if (!target.type().isText()) {
            return column.isOfType("numeric") && places < 0
                    ? limit(
                            (values, row) -> fits(Values.getDecimal(target.type(), values, row), places),
                            rounded(places))
                    : Optional.empty();
        }
        return switch (column.typeName()) {
            case "name" ->
                limit(
                        (values, row) -> values.length(row) <= NAME_BYTES,
                        "is longer than the " + NAME_BYTES + " bytes of a name");
            case "char" -> limit((values, row) -> values.length(row) <= 1, "is longer than the one byte of a \"char\"");
            case "_name" ->
                each(
                        ELEMENT,
                        item -> bytesOf(item) <= NAME_BYTES,
                        "has an element longer than the " + NAME_BYTES + " bytes of a name");
            case "_char" -> each(ELEMENT, item -> bytesOf(item) <= 1, "has an element longer than one byte");
            case "_numeric" ->
                column.precision() <= 0
                        ? Optional.empty()
                        : each(NUMBER, item -> fits(new BigDecimal(item), places), rounded(places));
            case "_money" -> each(NUMBER, item -> fits(new BigDecimal(item), 2), rounded(2));
            case "_float4" ->
                each(
                        NUMBER,
                        item -> Dialect.widen(Float.parseFloat(item)) == Double.parseDouble(item),
                        "has more digits than a 4-byte float holds");
            case "_date", "daterange" ->
                each(TIME_OF_DAY, item -> false, "has a time of day, which a date cannot hold");
            case "timetz", "_timetz", "_time", "_timestamp", "_timestamptz" -> seconds(":\\d\\d", places, "");
            case "tsrange", "tstzrange", "tsmultirange", "tstzmultirange" -> seconds(":\\d\\d", MICROSECOND_PLACES, "");
            case "interval", "_interval" -> intervals(places < 0 ? MICROSECOND_PLACES : places);
            default -> Optional.empty();
        };
    }

    /** An interval may also count in milliseconds or microseconds. */
    private static Optional<ValueLimit> intervals(int places) {
        return seconds(
                "", places, finerThan(places, 3, "ms|millis") + finerThan(places, MICROSECOND_PLACES, "us|micros"));
    }

    private static String finerThan(int places, int unitPlaces, String unit) {
        String number = places >= unitPlaces
                ? "\\.\\d{" + (places - unitPlaces) + "}0*+[1-9]"
                : "[1-9](?=\\d{0," + (unitPlaces - places - 1) + "}+(?!\\d))";
        return "|" + number + "[\\d.]*+\\s*+(?i:" + unit + ")";
    }

    private static Optional<ValueLimit> seconds(String before, int places, String otherForms) {
        return each(
                Pattern.compile(before + "\\.\\d{" + places + "}0*+[1-9]" + otherForms),
                item -> false,
                "is finer than the " + places + " decimal places of a second that are kept");
    }

    private static int bytesOf(String element) {
        return element.strip().replaceAll("\\\\(.)|\"", "$1").getBytes(StandardCharsets.UTF_8).length;
    }

    private static boolean fits(BigDecimal number, int places) {
        return number.signum() == 0 || number.stripTrailingZeros().scale() <= places;
    }

    private static String rounded(int places) {
        return places < 0
                ? "would be rounded to a multiple of " + BigDecimal.TEN.pow(-places)
                : "would be rounded to " + Wording.count(places, "decimal place");
    }

    private static Optional<ValueLimit> each(Pattern part, Predicate<String> fits, String reason) {
        return limit(
                (values, row) ->
                        part.matcher(values.getString(row)).results().allMatch(found -> fits.test(found.group())),
                reason);
    }

    private static Optional<ValueLimit> limit(ValueLimit.Fit fit, String reason) {
        return Optional.of(ValueLimit.of(fit, ErrorCode.TRUNCATION, reason));
    }
}
