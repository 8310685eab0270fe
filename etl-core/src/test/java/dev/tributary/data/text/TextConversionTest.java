package dev.tributary.data.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.CivilDays;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Mistake;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextConversionTest {
    private static final List<Type> TYPES = Stream.of(
                    "boolean",
                    "int32",
                    "int64",
                    "float64",
                    "decimal(5,2)",
                    "decimal(18,0)",
                    "decimal(18,18)",
                    "decimal(19,4)",
                    "decimal(38,20)",
                    "date",
                    "time",
                    "timestamp",
                    "timestamptz",
                    "uuid",
                    "binary")
            .map(Type::parse)
            .toList();
    private static final List<String> SEEDS = List.of(
            "true",
            "FALSE",
            "0",
            "-12",
            "2147483647",
            "-9223372036854775808",
            "123456789012345678",
            "999.99",
            "-0.05",
            "1.234",
            "12,5",
            "0.123456789012345678",
            "2024-02-29",
            "0001-01-01",
            "23:59:59.9999999",
            "1999-12-31 00:00:00",
            "2024-01-31T13:05:00.25Z",
            "2024-01-31 13:05:00-03:30",
            "9999-12-31 23:00:00+01:00",
            "3F5AE95E-B87D-4AED-95B4-C3797AFCB74F");

    /** What a source reads from the text and a destination then writes, or the error code. */
    private static String convert(Type type, TextStyle style, String text) {
        VectorBuilder one = new VectorBuilder(1);
        one.appendString(text);
        List<RowFault> faults = new ArrayList<>();
        return show(
                type,
                new TextParser(type, style).parse(one.build(), 0, faults),
                faults.isEmpty() ? null : faults.get(0).code());
    }

    private static String show(Type type, Vector value, ErrorCode fault) {
        return fault != null
                ? fault.toString()
                : value.isNull(0) ? "NULL" : TextFormatter.of(type).toString(value, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            int32         ~       ~            ~ ` +12.0 `     ~ 12
            int32         ~       ~            ~ 1.5E3         ~ 1500
            int32         ~       ~            ~ 1.5           ~ truncation
            int32         ~       ~            ~ -2147483649   ~ overflow
            int32         ~       ~            ~ 1E999999999   ~ overflow
            int32         ~       ~            ~ 1E-999999999  ~ truncation
            int32         ~       ~            ~ ` `           ~ NULL
            int32         ~       ~            ~ 1,234         ~ ambiguous
            int32         ~       ~            ~ 1 234         ~ ambiguous
            int32         ~       ~            ~ 1,2,3         ~ conversion
            int32         ~ en-IN ~            ~ 12,34,567     ~ 1234567
            int32         ~ de-CH ~            ~ 1'234         ~ 1234
            decimal(6,2)  ~       ~            ~ 12,5          ~ ambiguous
            decimal(6,2)  ~       ~            ~ 10000         ~ overflow
            decimal(6,2)  ~ de-DE ~            ~ -1.234,5      ~ -1234.50
            decimal(6,2)  ~ de-DE ~            ~ 1.5           ~ conversion
            decimal(6,2)  ~ de-DE ~            ~ 0.123         ~ conversion
            decimal(6,2)  ~ fr-FR ~            ~ 1 234,5       ~ 1234.50
            decimal(6,2)  ~ en-US ~            ~ 12,5          ~ conversion
            decimal(6,2)  ~       ~ $#,##0.00;($#,##0.00) ~ ($1,234.50) ~ -1234.50
            decimal(6,2)  ~       ~ #,##0.00   ~ 12,5          ~ conversion
            decimal(6,2)  ~       ~ 0.00 'EUR' ~ NaN           ~ conversion
            decimal(6,2)  ~       ~ 0.00       ~ 1.55E-2147483647 ~ conversion
            decimal(6,3)  ~       ~ 0.0%       ~ 12.5%         ~ 0.125
            float64       ~       ~            ~ 100.0         ~ 100
            float64       ~       ~            ~ 2e23          ~ 2E+23
            float64       ~       ~            ~ 0.0000001     ~ 1E-7
            float64       ~       ~            ~ 1e400         ~ overflow
            float64       ~       ~            ~ 1d            ~ conversion
            float64       ~       ~            ~ -inf          ~ -Infinity
            boolean       ~       ~            ~ Yes           ~ true
            boolean       ~       ~ ja|nein    ~ NEIN          ~ false
            date          ~       ~            ~ 2024/1/31     ~ 2024-01-31
            date          ~       ~            ~ 20240131      ~ 2024-01-31
            date          ~       ~            ~ 31-JAN-2024   ~ 2024-01-31
            date          ~       ~            ~ Wed, January 31st, 2024 ~ 2024-01-31
            date          ~       ~            ~ 2024-01-31 00:00:00.000 ~ 2024-01-31
            date          ~       ~            ~ 2024-01-31 00:01 ~ truncation
            date          ~       ~            ~ 1900-02-29    ~ conversion
            date          ~       ~            ~ 31/01/2024    ~ ambiguous
            date          ~       ~            ~ 1-Jan-24      ~ ambiguous
            date          ~ en-US ~            ~ 03/04/2024    ~ 2024-03-04
            date          ~ en-GB ~            ~ 03/04/2024    ~ 2024-04-03
            date          ~ en-US ~            ~ 31/01/2024    ~ conversion
            date          ~ de-DE ~            ~ 4. März 2020  ~ 2020-03-04
            date          ~       ~ dd/MM/yy   ~ 31/01/24      ~ 2024-01-31
            date          ~       ~ dd/MM/yy   ~ 31/01/85      ~ 1985-01-31
            date          ~       ~ yyMMdd     ~ 491231        ~ 2049-12-31
            date          ~       ~ uuMMdd     ~ 500101        ~ 1950-01-01
            date          ~       ~ dd/MM/yyyy ~ 30/02/2024    ~ conversion
            time          ~       ~            ~ 12:05 am      ~ 00:05:00
            time          ~       ~            ~ 1:02:03.123456789 ~ truncation
            timestamp     ~       ~            ~ 2024-01-31    ~ 2024-01-31 00:00:00
            timestamp     ~ en-US ~            ~ 1/31/2024 1:05:00 PM ~ 2024-01-31 13:05:00
            timestamp     ~       ~            ~ 2024-01-31T13:05:00Z ~ conversion
            timestamptz   ~       ~            ~ 2024-01-31 00:05+01  ~ 2024-01-30 23:05:00+00:00
            timestamptz   ~       ~            ~ 2024-01-31 13:05:00  ~ conversion
            uuid          ~       ~            ~ {3F5AE95EB87D4AED95B4C3797AFCB74F} ~ 3f5ae95e-b87d-4aed-95b4-c3797afcb74f
            binary        ~       ~ base64     ~ AP8=          ~ 0x00ff
            """)
    void readsWhatHasOneReading(String type, String locale, String format, String text, String expected) {
        assertThat(convert(
                        Type.parse(type),
                        new TextStyle(
                                locale == null ? null : Locale.forLanguageTag(locale),
                                format,
                                DotDoubt.NONE,
                                Zones.USUAL),
                        text))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dd/mm/yyyy", "YYYY-MM-dd", "yyyy-MM-dd hh:mm", "HH:mm", "{"})
    void refusesAFormatThatWouldMisread(String format) {
        assertThatThrownBy(
                        () -> new TextParser(Type.TIMESTAMP, new TextStyle(null, format, DotDoubt.NONE, Zones.USUAL)))
                .isInstanceOf(Mistake.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"yyyy-mm-dd", "yyyy-MM-dd hh:mm", "HH:MM", "YYYY-MM-dd"})
    void refusesAFormatThatWouldMiswrite(String format) {
        assertThatThrownBy(() ->
                        new PatternFormatter(Type.TIMESTAMP, new TextStyle(null, format, DotDoubt.NONE, Zones.USUAL)))
                .isInstanceOf(Mistake.class);
    }

    @Test
    void aNumberThatRoundsToZeroHasNoSign() {
        assertThat(new PatternFormatter(Type.decimal(3, 2), new TextStyle(null, "0", DotDoubt.NONE, Zones.USUAL))
                        .format(Vector.of(-5))
                        .getString(0))
                .isEqualTo("0");
    }

    @Property(tries = 3000, seed = "5")
    void theFastPathAgreesWithTheGeneralOneAndWhatIsWrittenReadsBack(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(SEEDS.get(random.nextInt(SEEDS.size())));
        for (int edits = random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length());
            text.replace(
                    at,
                    at + random.nextInt(2),
                    String.valueOf("0123456789012399-+.,:/ TZe\0".charAt(random.nextInt(27))));
        }
        TextStyle style = new TextStyle(
                random.nextInt(4) == 0 ? Locale.GERMANY : null,
                null,
                List.of(DotDoubt.values()).get(random.nextInt(4)),
                Zones.USUAL);
        for (Type type : TYPES) {
            VectorBuilder general = new VectorBuilder(1);
            ErrorCode fault = null;
            try {
                new TextParser(type, style).append(text.toString(), general);
            } catch (BadValue bad) {
                fault = bad.code();
            }
            String expected = show(type, general.build(), fault);
            assertThat(convert(type, style, text.toString()))
                    .as("%s as %s", text, type)
                    .isEqualTo(expected);
            if (fault == null && !expected.equals("NULL")) {
                assertThat(convert(type, TextStyle.PLAIN, expected))
                        .as("%s as %s", expected, type)
                        .isEqualTo(expected);
            }
        }
    }

    @Property(tries = 2000, seed = "6")
    void writesNumbersAsTheJdkDoes(@ForAll long seed) {
        Random random = new Random(seed);
        long value = random.nextLong() >> random.nextInt(64);
        int scale = random.nextInt(19);
        assertThat(show(Type.INT64, new Vector(1, new long[] {value}, null), null))
                .isEqualTo(Long.toString(value));
        assertThat(show(Type.decimal(18, scale), new Vector(1, new long[] {value / 10}, null), null))
                .isEqualTo(BigDecimal.valueOf(value / 10, scale).toPlainString());
        double any = Double.longBitsToDouble(random.nextLong());
        assertThat(Double.valueOf(
                        show(Type.FLOAT64, new Vector(1, new long[] {Double.doubleToLongBits(any)}, null), null)))
                .isEqualTo(Double.valueOf(any));
    }

    @Test
    void knowsEveryDayOfTheCalendar() {
        Stream<LocalDate> days = LocalDate.of(1, 1, 1).datesUntil(LocalDate.of(10_000, 1, 1));
        assertThat(days.filter(day -> CivilDays.toEpochDay(day.getYear(), day.getMonthValue(), day.getDayOfMonth())
                                != day.toEpochDay()
                        || CivilDays.toDigits((int) day.toEpochDay())
                                != day.getYear() * 10_000 + day.getMonthValue() * 100 + day.getDayOfMonth()))
                .isEmpty();
    }
}
