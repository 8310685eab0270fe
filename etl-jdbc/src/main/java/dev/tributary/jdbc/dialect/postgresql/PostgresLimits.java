package dev.tributary.jdbc.dialect.postgresql;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.TypeMapping;
import dev.tributary.jdbc.dialect.ValueLimit;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What PostgreSQL would cut or round in the types that we have none for, and in arrays of any type. */
final class PostgresLimits {
    private static final int NAME_BYTES = 63;
    private static final int MICROSECOND_PLACES = 6;
    private static final Pattern ELEMENT = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[^{},\"\\s][^{},]*+");
    private static final Pattern NUMBER = Pattern.compile("(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,4})?");
    private static final Pattern TIME_OF_DAY =
            Pattern.compile("[ T](?!0?0:00(?::00(?:\\.0++)?+)?+(?![:.\\d]))\\d\\d?:\\d");

    private PostgresLimits() {}

    static @Nullable ValueLimit of(DbColumn column, Type type) {
        int places = PostgresDialect.placesOf(column);
        if (!type.isText()) {
            return column.isOfType("numeric") && places < 0 ? ValueLimit.places(type, places) : null;
        }
        String tooLongAName = "longer than the " + NAME_BYTES + " bytes of a name";
        return switch (column.typeName()) {
            case "name" -> bytes(NAME_BYTES, "is " + tooLongAName);
            case "char" -> bytes(1, "is longer than the one byte of a \"char\"");
            case "_name" -> each(ELEMENT, "has an element " + tooLongAName, item -> bytesOf(item) <= NAME_BYTES);
            case "_char" -> each(ELEMENT, "has an element longer than one byte", item -> bytesOf(item) <= 1);
            case "_numeric" -> column.precision() <= 0 ? null : numbers(places);
            case "_money" -> numbers(2);
            case "_float4" -> each(NUMBER, "has more digits than a 4-byte float holds", PostgresLimits::isSingle);
            case "_date", "daterange" ->
                each(TIME_OF_DAY, "has a time of day, which a date cannot hold", item -> false);
            case "timetz", "_timetz", "_time", "_timestamp", "_timestamptz" -> seconds(":\\d\\d", places, "");
            case "tsrange", "tstzrange", "tsmultirange", "tstzmultirange" -> seconds(":\\d\\d", MICROSECOND_PLACES, "");
            case "interval", "_interval" -> intervals(places < 0 ? MICROSECOND_PLACES : places);
            default -> null;
        };
    }

    /** An interval may also count in milliseconds or microseconds. */
    private static ValueLimit intervals(int places) {
        String smallUnits = finerThan(places, 3, "ms|millis") + finerThan(places, MICROSECOND_PLACES, "us|micros");
        return seconds("", places, smallUnits);
    }

    private static String finerThan(int places, int unitPlaces, String unit) {
        String number = places >= unitPlaces
                ? "\\.\\d{" + (places - unitPlaces) + "}0*+[1-9]"
                : "[1-9](?=\\d{0," + (unitPlaces - places - 1) + "}+(?!\\d))";
        return "|" + number + "[\\d.]*+\\s*+(?i:" + unit + ")";
    }

    private static ValueLimit seconds(String before, int places, String otherForms) {
        Pattern tooFine = Pattern.compile(before + "\\.\\d{" + places + "}0*+[1-9]" + otherForms);
        return each(tooFine, ValueLimit.finerThan(places), item -> false);
    }

    private static int bytesOf(String element) {
        return element.strip().replaceAll("\\\\(.)|\"", "$1").getBytes(StandardCharsets.UTF_8).length;
    }

    private static boolean isSingle(String number) {
        return TypeMapping.widen(Float.parseFloat(number)) == Double.parseDouble(number);
    }

    private static ValueLimit numbers(int places) {
        return each(NUMBER, ValueLimit.roundedTo(places), item -> ValueLimit.hasAtMost(places, new BigDecimal(item)));
    }

    private static ValueLimit bytes(int most, String reason) {
        return ValueLimit.of(ErrorCode.TRUNCATION, reason, (values, row) -> values.length(row) <= most);
    }

    private static ValueLimit each(Pattern part, String reason, Predicate<String> fits) {
        return ValueLimit.of(
                ErrorCode.TRUNCATION,
                reason,
                (values, row) ->
                        part.matcher(values.getString(row)).results().allMatch(found -> fits.test(found.group())));
    }
}
