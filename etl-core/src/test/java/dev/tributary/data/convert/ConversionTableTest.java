package dev.tributary.data.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionTableTest {
    /** From the type of each line to that of each column, in the same order. The letters stand for the conversions. */
    private static final String TABLE = """
            boolean       w b b b b f . . . . . .
            int32         B w w x w f . . . . . .
            int64         B n w x n f . . . . . .
            float64       B X X w X f . . . . . .
            decimal(12,2) B n n x w f . . . . . .
            string        p p p p p w p p p p p p
            binary        . . . . . f w . . . . u
            date          . . . . . f . w t m z .
            time          . . . . . f . T w T T .
            timestamp     . . . . . f . m t w z .
            timestamptz   . . . . . f . z t z w .
            uuid          . . . . . f u . . . . w
            """;

    /** In the order of the enum. */
    private static final String LETTERS = "wpfnxXbBmztTu.";

    @Test
    void everyPairOfKindsHasItsConversion() {
        List<String[]> lines = TABLE.lines().map(line -> line.split(" +")).toList();
        for (String[] from : lines) {
            for (int to = 0; to < lines.size(); to++) {
                Type source = Type.parse(from[0]);
                Type target = Type.parse(lines.get(to)[0]);
                String letter = from[to + 1];
                assertThat(Conversion.between(source, target))
                        .as("%s to %s", source, target)
                        .isEqualTo(List.of(Conversion.values()).get(LETTERS.indexOf(letter)));
                assertThat(Converter.isPossible(source, target, false)).isEqualTo(!"ztT.".contains(letter));
                assertThat(Converter.isPossible(source, target, true)).isEqualTo(!"tT.".contains(letter));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            string(3)     ~ string(5)      ~ string(5)
            string(3)     ~ string         ~ string
            int32         ~ int64          ~ int64
            int32         ~ decimal(5,2)   ~ decimal(12,2)
            int64         ~ decimal(20,19) ~ decimal(38,19)
            int64         ~ decimal(20,20) ~
            int32         ~ float64        ~
            string        ~ int32          ~
            date          ~ timestamp      ~
            """)
    void theCommonTypeHoldsEveryValueOfBoth(String first, String second, String common) {
        Optional<Type> expected = Optional.ofNullable(common).map(Type::parse);
        assertThat(Conversion.common(Type.parse(first), Type.parse(second))).isEqualTo(expected);
        assertThat(Conversion.common(Type.parse(second), Type.parse(first))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            -7                 ~ int32         ~ decimal(12,2)  ~ -7.00
            -7.5               ~ decimal(3,1)  ~ decimal(38,20) ~ -7.50000000000000000000
            -7.5               ~ decimal(3,1)  ~ decimal(12,3)  ~ -7.500
            -7                 ~ int64         ~ decimal(38,0)  ~ -7
            1.5                ~ decimal(9,1)  ~ decimal(5,2)   ~ 1.50
            123456789012345.67 ~ string        ~ float64        ~ 123456789012345.67
            123456789012345.678 ~ string       ~ float64        ~ 123456789012345.67
            1234567890123456.78 ~ string       ~ float64        ~ "1234567890123456.78" has more digits than a float64 holds
            9007199254740993   ~ string        ~ float64        ~ "9007199254740993" has more digits than a float64 holds
            9.0071992547409931e18 ~ string     ~ float64        ~ 9007199254740993000
            9.00719925474099301e18 ~ string    ~ float64        ~ "9.00719925474099301e18" has more digits than a float64 holds
            12.50              ~ decimal(38,2) ~ decimal(3,1)   ~ 12.5
            12.55              ~ decimal(5,2)  ~ decimal(3,1)   ~ "12.55" has more decimal places than a decimal(3,1) holds
            100.00             ~ decimal(5,2)  ~ decimal(3,1)   ~ "100.00" is beyond the range of a decimal(3,1)
            -2147483648        ~ int64         ~ int32          ~ -2147483648
            2147483648         ~ int64         ~ int32          ~ "2147483648" is beyond the range of an int32
            -9223372036854775808 ~ decimal(38,0) ~ int64        ~ -9223372036854775808
            9223372036854775808 ~ decimal(38,0) ~ int64         ~ "9223372036854775808" is beyond the range of an int64
            0.1                ~ decimal(5,2)  ~ float64        ~ 0.1
            9007199254740993   ~ int64         ~ float64        ~ "9007199254740993" has more digits than a float64 holds
            0.1                ~ float64       ~ decimal(5,2)   ~ 0.10
            0                  ~ float64       ~ decimal(2,2)   ~ 0.00
            1e300              ~ float64       ~ int64          ~ "1E+300" is beyond the range of an int64
            NaN                ~ float64       ~ int32          ~ "NaN" is not an int32
            true               ~ boolean       ~ decimal(3,1)   ~ 1.0
            false              ~ boolean       ~ float64        ~ 0
            1.00               ~ decimal(5,2)  ~ boolean        ~ true
            0                  ~ int32         ~ boolean        ~ false
            2                  ~ int32         ~ boolean        ~ "2" is not a boolean
            1.00000000000000000001 ~ decimal(38,20) ~ boolean   ~ "1.00000000000000000001" is not a boolean
            12                 ~ string        ~ int32          ~ 12
            é😀                ~ string        ~ string(2)      ~ é😀
            abc                ~ string        ~ string(2)      ~ "abc" has 3 characters, too many for a string(2)
            123                ~ int32         ~ string(2)      ~ "123" has 3 characters, too many for a string(2)
            0001-01-01         ~ date          ~ timestamp      ~ 0001-01-01 00:00:00
            9999-12-31 00:00   ~ timestamp     ~ date           ~ 9999-12-31
            2024-01-31 00:01   ~ timestamp     ~ date           ~ "2024-01-31 00:01:00" has a time of day, which a date cannot hold
            2024-01-31 10:00   ~ timestamp     ~ timestamptz    ~ 2024-01-31 10:00:00+00:00
            2024-01-31 10:00+01 ~ timestamptz  ~ timestamp      ~ 2024-01-31 09:00:00
            2024-01-31         ~ date          ~ timestamptz    ~ "2024-01-31" has no zone, which a timestamptz needs
            2024-01-31 00:00Z  ~ timestamptz   ~ date           ~ "2024-01-31 00:00:00+00:00" has a zone, which a date cannot hold
            0x000102030405060708090a0b0c0d0e0f ~ binary ~ uuid  ~ 00010203-0405-0607-0809-0a0b0c0d0e0f
            000102030405060708090a0b0c0d0e0f   ~ uuid ~ binary  ~ 0x000102030405060708090a0b0c0d0e0f
            0x00               ~ binary        ~ uuid           ~ "0x00" is not a uuid
            """)
    void aValueIsConvertedExactlyOrRefused(String text, String from, String to, String expected) throws BadValue {
        VectorBuilder values = new VectorBuilder(2);
        values.appendNull();
        new TextParser(Type.parse(from), TextStyle.PLAIN).append(text, values);
        List<RowFault> faults = new ArrayList<>();

        Vector converted = new Converter(Type.parse(to), TextStyle.PLAIN, true)
                .convert(values.build(), Type.parse(from), 3, faults);

        assertThat(converted.size()).isEqualTo(2);
        assertThat(converted.isNull(0)).isTrue();
        assertThat(faults)
                .hasSize(converted.isNull(1) ? 1 : 0)
                .allMatch(fault -> fault.row() == 1 && fault.column() == 3);
        assertThat(
                        faults.isEmpty()
                                ? TextFormatter.of(Type.parse(to)).toString(converted, 1)
                                : faults.get(0).message())
                .isEqualTo(expected);
    }

    @Test
    void aDriversValueBecomesTheDeclaredType() throws BadValue {
        assertThat(convert(" 12 ", Type.INT64)).isEqualTo(12L);
        assertThat(convert(12, Type.INT64)).isEqualTo(12L);
        assertThat(convert(12, Type.INT32)).isEqualTo(12);
        assertThat(convert(new BigDecimal("1.500"), Type.decimal(3, 1))).isEqualTo(new BigDecimal("1.5"));
        assertThat(convert("é😀", Type.string(2))).isEqualTo("é😀");
        assertThat(convert(LocalTime.ofNanoOfDay(300), Type.TIME)).isEqualTo(LocalTime.ofNanoOfDay(300));
        LocalDateTime fine = LocalDateTime.of(1960, 1, 31, 0, 0, 0, 300);
        assertThat(convert(fine, Type.TIMESTAMP)).isEqualTo(fine);
        assertThat(convert(0.1f, Type.FLOAT64)).isEqualTo(0.1);
        assertThat(convert(BigInteger.TEN, Type.INT32)).isEqualTo(10);
        assertThat(convert(new BigDecimal("1E+2"), Type.STRING)).isEqualTo("100");
        assertThat(convert(new BigDecimal("1E+99999"), Type.STRING)).isEqualTo("1E+99999");
        assertThat(convert(LocalTime.NOON, Type.STRING)).isEqualTo("12:00:00");
        assertThat(convert(LocalTime.ofNanoOfDay(1), Type.STRING)).isEqualTo("00:00:00.000000001");
        assertThatThrownBy(() -> convert(1L << 31, Type.INT32)).hasMessageContaining("beyond the range");
        assertThatThrownBy(() -> convert(LocalTime.ofNanoOfDay(1), Type.TIME)).hasMessageContaining("finer than");
        assertThatThrownBy(() -> convert(LocalDate.of(10_000, 1, 1), Type.DATE))
                .hasMessageContaining("outside the years");
        assertThatThrownBy(() -> convert(OffsetDateTime.MAX, Type.TIMESTAMPTZ))
                .hasMessageContaining("outside the years");
    }

    @Test
    void aScriptsNumberBecomesAFloatOnlyIfNoDigitIsLost() throws BadValue {
        assertThat(Values.vectorOf(Type.FLOAT64, Float.NaN).getDouble(0)).isNaN();
        assertThatThrownBy(() -> Values.vectorOf(Type.FLOAT64, (1L << 53) + 1)).hasMessageContaining("more digits");
    }

    @Test
    void aDatabaseThatHasZonesIsNotTakenToBeInUtc() {
        LocalDateTime noon = LocalDate.EPOCH.atTime(LocalTime.NOON);
        assertThatThrownBy(() -> convert(noon, Type.TIMESTAMPTZ)).hasMessageContaining("has no zone");
        assertThatThrownBy(() -> convert(noon.atOffset(ZoneOffset.UTC), Type.TIMESTAMP))
                .hasMessageContaining("has a zone");
    }

    private static Object convert(Object value, Type type) throws BadValue {
        return new Converter(type, TextStyle.PLAIN, false).convert(value);
    }
}
