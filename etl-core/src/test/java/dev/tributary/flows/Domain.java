package dev.tributary.flows;

import dev.tributary.testing.Dice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;

/** The values that the columns of one name draw on, so that keys meet. Each is held as a destination writes it. */
final class Domain {
    enum Kind {
        TEXT,
        INTEGER,
        DECIMAL,
        FLOAT64,
        BOOLEAN,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMPTZ,
        UUID,
        BINARY;

        boolean isNumber() {
            return this == INTEGER || this == DECIMAL || this == FLOAT64;
        }
    }

    private static final List<String> PLAIN = List.of("a", "b", "A", "B", "z", "0", "1", "_", "@", "x.y");
    private static final List<String> AWKWARD = List.of(
            "a", "A", "b", " ", ",", ";", "|", "\t", "\"", "'", "\n", "\r\n", "\r", "\\", "=", "-", "\u0000", "\u0001",
            "\u007f", "é", "É", "e\u0301", "ß", "ı", "İ", "\u212a", "k", "ä", "～", "😀");

    private final String name;
    private final Kind kind;
    /** The most digits before the point. */
    private final int digits;

    private final int scale;
    private final Dice dice;
    private final List<String> alphabet;
    private final String prefix;
    private final int longest;
    private final boolean signed;
    private final List<String> values;

    Domain(String name, Dice dice, int rows) {
        this.name = name;
        this.dice = dice;
        kind = dice.pick(dice.oneIn(2) ? List.of(Kind.TEXT, Kind.INTEGER) : List.of(Kind.values()));
        scale = kind == Kind.DECIMAL ? dice.pick(List.of(0, 1, 2, 2, 4, 9)) : 0;
        digits = switch (kind) {
            case INTEGER -> dice.pick(List.of(1, 3, 5, 7, 8, 9, 10, 16, 19));
            case DECIMAL -> dice.pick(List.of(1, 4, 8, 18 - scale, 19 - scale, 38 - scale));
            default -> 6;
        };
        alphabet = dice.oneIn(2) ? PLAIN : dice.some(AWKWARD, AWKWARD.size());
        prefix = dice.oneIn(2) ? "" : "the same start ".repeat(5).substring(0, dice.size(70));
        longest = rows < 1000 && dice.oneIn(15) ? 600 : dice.pick(List.of(2, 7, 12, 40));
        signed = dice.nextBoolean();
        values = Stream.generate(this::newValue)
                .limit(dice.oneIn(2) ? 1 + rows : 1 + dice.size(rows))
                .toList();
    }

    String anyValue() {
        return dice.pick(values);
    }

    /** Whether it is text that a source may trim and leave the same. */
    boolean isTrimmed() {
        return kind == Kind.TEXT && values.stream().allMatch(value -> value.matches("(?s)\\w(.*\\w)?"));
    }

    /** A column that holds every value, and is perhaps wider than it must be. */
    FlowField anyField() {
        boolean wider = dice.oneIn(3);
        int places = kind == Kind.DECIMAL && wider && digits + scale < 36 ? scale + 2 : scale;
        String type = switch (kind) {
            case TEXT -> wider ? "string(" + (prefix.length() + 3 * longest) + ")" : "string";
            case INTEGER -> wider || digits > 10 ? "int64" : "int32";
            case DECIMAL -> "decimal(" + (digits + places) + "," + places + ")";
            default -> kind.name().toLowerCase(Locale.ROOT);
        };
        return new FlowField(name, type, kind, digits, places, this);
    }

    private String newValue() {
        return switch (kind) {
            case TEXT -> prefix + dice.text(alphabet, dice.nextInt(longest + 1));
            case INTEGER, DECIMAL -> new BigDecimal(unscaled(), scale).toPlainString();
            // Eighths add up exactly, in any order.
            case FLOAT64 ->
                BigDecimal.valueOf((dice.size(7_000_000) - 500) / 8.0)
                        .stripTrailingZeros()
                        .toPlainString();
            case BOOLEAN -> String.valueOf(dice.nextBoolean());
            case DATE -> date();
            case TIME -> time();
            case TIMESTAMP -> date() + " " + time();
            case TIMESTAMPTZ -> date().replace("0001", "0002").replace("9999", "9998") + " " + time() + "+00:00";
            case UUID -> new UUID(signed ? dice.nextLong() : 7, dice.nextLong()).toString();
            case BINARY ->
                "0x" + (signed ? "" : "00".repeat(9)) + dice.text(List.of("00", "01", "7f", "80", "ff"), dice.size(12));
        };
    }

    private BigInteger unscaled() {
        boolean fillsItsType = kind == Kind.INTEGER && (digits == 10 || digits == 19);
        BigInteger most = fillsItsType
                ? BigInteger.valueOf(digits == 10 ? Integer.MAX_VALUE : Long.MAX_VALUE)
                : BigInteger.TEN.pow(digits + scale).subtract(BigInteger.ONE);
        int bits = dice.oneIn(3) ? dice.nextInt(most.bitLength() + 1) : most.bitLength();
        BigInteger size = dice.oneIn(30) ? most : new BigInteger(bits, dice).mod(most);
        return signed && dice.nextBoolean() ? fillsItsType ? size.not() : size.negate() : size;
    }

    private String date() {
        return dice.oneIn(10)
                ? dice.pick("0001-01-01", "1969-12-31", "1970-01-01", "2000-02-29", "9999-12-31")
                : LocalDate.of(2024, 1, 1)
                        .plusDays(dice.size(700_000) * (signed ? -1L : 1L))
                        .toString();
    }

    private String time() {
        int nanos = dice.pick(List.of(0, 0, 0, 500_000_000, 120_000_000, 100, 999_999_900));
        return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofSecondOfDay(dice.oneIn(5) ? 0 : dice.nextInt(86_400))
                .withNano(nanos));
    }

    /** Another way to write a value that has the same reading. */
    String respell(String value) {
        String other = switch (kind) {
            case TEXT -> value;
            case INTEGER, DECIMAL, FLOAT64 -> respellNumber(value);
            case BOOLEAN ->
                value.equals("true") ? dice.pick("TRUE", "True", "1", "y") : dice.pick("FALSE", "0", "No", "f");
            case DATE -> dice.pick(value.replace('-', '/'), value.replace("-0", "-"), value.replace("-", ""));
            case TIME -> respellTime(value);
            case TIMESTAMP ->
                dice.pick(value.replace(' ', 'T'), respellTime(value), value.replaceFirst(" 00:00:00$", ""));
            case TIMESTAMPTZ ->
                DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(OffsetDateTime.parse(value.replace(' ', 'T'))
                        .withOffsetSameInstant(ZoneOffset.of(dice.pick("Z", "+01:00", "-03:30"))));
            case UUID -> dice.pick(value.toUpperCase(Locale.ROOT), value.replace("-", ""));
            case BINARY ->
                value.length() > 2 ? dice.pick("", "0x") + value.substring(2).toUpperCase(Locale.ROOT) : value;
        };
        return kind != Kind.TEXT && dice.oneIn(5) ? dice.pick(" " + value, value + " ", "  " + other + " ") : other;
    }

    private String respellTime(String value) {
        if (value.contains(".")) {
            return value.matches(".*\\.\\d{1,6}") ? value + "0" : value;
        }
        return dice.pick(value + ".0", value + ".000", value.replaceFirst(":00$", ""));
    }

    private String respellNumber(String value) {
        BigDecimal number = new BigDecimal(value);
        String sign = number.signum() < 0 ? "-" : "";
        String size = number.abs().toPlainString();
        return dice.pick(
                (sign.isEmpty() ? "+" : sign) + size,
                sign + dice.pick("0", "00") + size,
                value + (value.contains(".") ? "0" : ".0"),
                number.stripTrailingZeros().toPlainString(),
                value.replaceFirst("^(-?)0\\.", "$1."),
                number.movePointLeft(1).toPlainString() + "E1",
                number.signum() == 0 && kind != Kind.FLOAT64 ? "-" + size : value,
                sign.isEmpty() ? value : dice.pick("(" + size + ")", size + "-"));
    }
}
