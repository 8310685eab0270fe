package dev.tributary.state.cursor;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.Ticks;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.spec.TimeSpan;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a cursor counts in. A place along it is exact: the number itself, or a moment's {@link Ticks} since 1970. */
@SuppressWarnings("ImmutableEnumChecker")
enum Axis {
    NUMBER(Type.decimal(Type.MOST_DIGITS, 10), "1000", "1000"),
    DATE(Type.DATE, "1d", "2027-01-31"),
    TIMESTAMP(Type.TIMESTAMP, "1h", "2027-01-31 18:00:00"),
    TIMESTAMPTZ(Type.TIMESTAMPTZ, "1h", "2027-01-31 18:00:00+01:00");

    static final BigDecimal DAY = BigDecimal.valueOf(Ticks.PER_DAY);

    private static final Pattern DIGITS = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");
    private static final Pattern PAST_NANOS = Pattern.compile("(?<=\\.\\d{9})\\d+");
    private static final TextParser MOMENTS = new TextParser(Type.TIMESTAMP, TextStyle.PLAIN);
    private static final BigDecimal FIRST_MOMENT = placeOf(LocalDateTime.of(1, 1, 1, 0, 0));

    /** For values that come as text. */
    final Type type;

    private final String usualLag;
    private final String example;

    Axis(Type type, String usualLag, String example) {
        this.type = type;
        this.usualLag = usualLag;
        this.example = example;
    }

    static Axis of(Type type) {
        return type.isNumber() ? NUMBER : valueOf(type.kind().name());
    }

    /** The one that a value is written in; null if it is no cursor's. */
    static @Nullable Axis guess(String text) {
        if (DIGITS.matcher(text.strip()).matches()) {
            return NUMBER;
        }
        try {
            Object moment = momentIn(text);
            return moment instanceof LocalDate
                    ? DATE
                    : moment instanceof LocalDateTime
                            ? TIMESTAMP
                            : moment instanceof OffsetDateTime ? TIMESTAMPTZ : null;
        } catch (BadValue neither) {
            return null;
        }
    }

    /** OData has up to twelve digits after the second. */
    private static Object momentIn(String text) throws BadValue {
        return MOMENTS.readUnfitted(PAST_NANOS.matcher(text).replaceFirst(""));
    }

    /** The place of a value of any precision. A moment without a zone counts as in UTC. */
    BigDecimal read(String text) throws BadValue {
        if (this == NUMBER) {
            if (!DIGITS.matcher(text.strip()).matches()) {
                throw Values.notA(type);
            }
            return new BigDecimal(text.strip());
        }
        Object moment = momentIn(text);
        if (moment instanceof OffsetDateTime instant) {
            return placeOf(instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime());
        }
        if (moment instanceof LocalDate day) {
            return placeOf(day.atStartOfDay());
        }
        if (moment instanceof LocalDateTime local) {
            return placeOf(local);
        }
        throw Values.notA(type);
    }

    /** The same for a value that the user has given, as {@code what}. */
    BigDecimal given(String what, String text) {
        try {
            boolean hasOffset = this != NUMBER
                    && momentIn(text) instanceof OffsetDateTime instant
                    && !instant.getOffset().equals(ZoneOffset.UTC);
            if (hasOffset && this != TIMESTAMPTZ) {
                throw new Mistake(what + " " + Wording.quoted(text) + " has a zone, but the cursor is " + this
                        + ", which has none. Write it as the column has it, like " + example + ".");
            }
            return read(text);
        } catch (BadValue other) {
            throw new Mistake(what + " " + Wording.quoted(text) + " is not " + this
                    + ", as the cursor is. Write it like " + example + ".");
        }
    }

    static BigDecimal placeOf(LocalDateTime moment) {
        return BigDecimal.valueOf(moment.toEpochSecond(ZoneOffset.UTC))
                .add(BigDecimal.valueOf(moment.get(ChronoField.NANO_OF_SECOND), 9))
                .movePointRight(Ticks.FRACTION_DIGITS)
                .setScale(0, RoundingMode.FLOOR);
    }

    /** The distance that {@code lag} stands for. That of a date is rounded up to whole days. */
    BigDecimal lag(@Nullable String written) {
        String text = Objects.requireNonNullElse(written, usualLag).strip();
        boolean isBare = text.matches("\\d{1,38}(\\.\\d{1,38})?");
        if (this == NUMBER && isBare) {
            return new BigDecimal(text);
        }
        String unsuited = "lag " + Wording.quoted(text) + " does not suit a cursor that is " + this + ". Write it like "
                + usualLag + ".";
        if (this == NUMBER || (this == DATE && isBare && !text.equals("0"))) {
            throw new Mistake(unsuited);
        }
        try {
            BigDecimal ticks = BigDecimal.valueOf(
                            TimeSpan.parse(text).duration().toMillis(), 3)
                    .movePointRight(Ticks.FRACTION_DIGITS);
            return this == DATE ? ticks.divide(DAY, 0, RoundingMode.CEILING).multiply(DAY) : ticks;
        } catch (Mistake noSpan) {
            throw noSpan.reworded(unsuited);
        }
    }

    /** The lowest value at or above a place, as a file would have it. */
    String format(BigDecimal place) {
        if (this == NUMBER) {
            return place.stripTrailingZeros().toPlainString();
        }
        BigDecimal held = place.max(FIRST_MOMENT).divide(this == DATE ? DAY : BigDecimal.ONE, 0, RoundingMode.CEILING);
        return TextFormatter.of(type).toString(Vector.of(held.longValue()), 0);
    }

    /** "a number", "a date". */
    @Override
    public String toString() {
        return this == NUMBER ? "a number" : type.withArticle();
    }
}
