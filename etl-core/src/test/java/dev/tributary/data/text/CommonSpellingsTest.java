package dev.tributary.data.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.CivilDays;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Ticks;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Countries' and users' formats, read and written straight in bytes, against the general ways. */
class CommonSpellingsTest {
    private static final List<Locale> LOCALES = Arrays.asList(
            null,
            null,
            Locale.US,
            Locale.GERMANY,
            Locale.FRANCE,
            Locale.JAPAN,
            Locale.forLanguageTag("vi-VN"),
            Locale.forLanguageTag("de-CH"));
    private static final List<String> DATES = List.of(
            "dd.MM.yyyy", "d/M/yyyy", "M/d/yyyy", "yyyyMMdd", "yyyy/M/d", "d MMM yyyy", "MMM d, yyyy", "dd-MMMM-yyyy");
    private static final List<String> TIMES =
            List.of("HH:mm", "H:mm:ss", "HHmmss", "h:mm a", "hh:mm:ss a", "HH:mm:ss.SSS", "HH:mm:ss,SSSSSSS");
    private static final List<Type> NUMBERS = Stream.of(
                    "int32", "float64", "decimal(9,2)", "decimal(38,0)", "decimal(38,10)", "decimal(38,38)")
            .map(Type::parse)
            .toList();

    @Property(tries = 3000, seed = "21")
    void datesAreWrittenAndReadAlike(@ForAll long seed) {
        Random random = new Random(seed);
        Type type = pick(List.of(Type.DATE, Type.TIME, Type.TIMESTAMP), random);
        String format = type.equals(Type.DATE)
                ? pick(DATES, random)
                : (type.equals(Type.TIME) ? "" : pick(DATES, random) + pick(List.of(" ", "'T'"), random))
                        + pick(TIMES, random);
        TextStyle style = new TextStyle(pick(LOCALES, random), format, DotDoubt.NONE, Zones.USUAL);
        long day = random.nextInt(CivilDays.toEpochDay(1, 1, 1), CivilDays.toEpochDay(9999, 12, 31));
        long time = random.nextLong(Ticks.PER_DAY);
        long held = type.equals(Type.DATE) ? day : type.equals(Type.TIME) ? time : day * Ticks.PER_DAY + time;
        Vector value = new Vector(1, new long[] {held}, null);
        PatternFormatter formatter = new PatternFormatter(type, style);
        String text = formatter.formatObjects(value).getString(0);

        assertThat(DateLayout.of(format, style.language())).isNotNull();
        assertThat(formatter.format(value).getString(0)).as(format).isEqualTo(text);
        assertReadAlike(type, style, damage(text, random));
        assertReadAlike(
                type, new TextStyle(pick(LOCALES, random), null, DotDoubt.NONE, Zones.USUAL), damage(text, random));
    }

    @Property(tries = 6000, seed = "22")
    void numbersAreReadAlike(@ForAll long seed) {
        Random random = new Random(seed);
        Locale locale = pick(LOCALES, random);
        String format = pick(Arrays.asList(null, null, null, "0.00", "#,##0.00", "#,##0"), random);
        BigDecimal number = new BigDecimal(anyDigits(random), random.nextInt(1 + random.nextInt(40)));
        String shape = pick(List.of("%." + number.scale() + "f", "%,." + number.scale() + "f", "%.16e"), random);
        String text = String.format(Objects.requireNonNullElse(locale, Locale.ROOT), shape, number);

        for (Type type : NUMBERS) {
            assertReadAlike(
                    type,
                    new TextStyle(locale, format, List.of(DotDoubt.values()).get(random.nextInt(4)), Zones.USUAL),
                    damage(text, random));
        }
    }

    @Property(tries = 3000, seed = "23")
    void wideDecimalsAndFloatsAreWrittenAsBigDecimalWritesThem(@ForAll long seed) throws BadValue {
        Random random = new Random(seed);
        BigDecimal number = new BigDecimal(anyDigits(random), random.nextInt(39));
        assertThat(written(Type.decimal(38, number.scale()), number)).isEqualTo(number.toPlainString());
        double real = new BigDecimal(1 + random.nextLong(1L << random.nextInt(1, 60)))
                .movePointLeft(random.nextInt(6))
                .doubleValue();
        assertThat(written(Type.FLOAT64, -real))
                .isEqualTo(ExactNumbers.shortest(-real).toPlainString());
    }

    private static String written(Type type, Object value) throws BadValue {
        VectorBuilder one = new VectorBuilder(1);
        Values.append(type, value, one);
        return TextFormatter.of(type).toString(one.build(), 0);
    }

    private static void assertReadAlike(Type type, TextStyle style, String text) {
        TextParser parser = new TextParser(type, style);
        Object expected;
        try {
            expected = parser.read(text);
        } catch (BadValue bad) {
            expected = bad.about(text);
        }
        VectorBuilder twice = new VectorBuilder(2);
        twice.appendString(text);
        twice.appendString(text);
        List<RowFault> faults = new ArrayList<>();
        AtomicBoolean respelled = new AtomicBoolean();
        Vector values = parser.parse(twice.build(), 0, faults, () -> respelled.set(true));

        assertThat(
                        faults.isEmpty()
                                ? Values.get(type, values, 1)
                                : faults.get(1).message())
                .as("%s as %s in %s", text, type, style)
                .isEqualTo(expected);
        if (!respelled.get()) {
            assertThat(TextFormatter.of(type).toString(values, 1)).isEqualTo(text);
        }
    }

    private static BigInteger anyDigits(Random random) {
        BigInteger size = new BigInteger(1 + random.nextInt(1 + random.nextInt(126)), random);
        return random.nextBoolean() ? size : size.negate();
    }

    private static String damage(String text, Random random) {
        int at = random.nextInt(text.length());
        String other = pick(List.of("0", "0", "1", "3", "6", "9", "", "-", ".", ",", " ", "e", "12"), random);
        return random.nextBoolean() ? text : text.substring(0, at) + other + text.substring(at + random.nextInt(2));
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
