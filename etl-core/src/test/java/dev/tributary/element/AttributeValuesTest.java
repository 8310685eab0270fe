package dev.tributary.element;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.spec.Expanded;
import dev.tributary.xml.XmlParser;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AttributeValuesTest {
    private final AttributeValues values = new AttributeValues(XmlParser.newMapper());

    @ParameterizedTest
    @CsvSource({
        "java.lang.Integer, ' 007 ', 7",
        "java.lang.Long, 999999999999999999, 999999999999999999",
        "java.nio.charset.Charset, latin1, ISO-8859-1",
        "java.math.BigDecimal, -0.10000000000000000000010, -0.10000000000000000000010",
        "java.lang.Double, 1e3, 1000.0",
        "java.net.URI, file:///a?b, file:///a?b",
        "java.util.UUID, 123E4567-e89b-12d3-a456-426614174000, 123e4567-e89b-12d3-a456-426614174000",
        "java.util.regex.Pattern, ' a+ ', ' a+ '",
        "java.time.LocalDate, 2024-02-29, 2024-02-29"
    })
    void convertsAScalar(Class<?> type, String text, String expected) {
        assertThat(values.convert(Expanded.of(text), type)).isInstanceOf(type).hasToString(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "de",
                "de-DE",
                "de_de",
                "DE-de",
                "sr-Latn-RS",
                "zh-Hant",
                "es-419",
                "de-DE-1996",
                "th-TH-u-nu-thai"
            })
    void aLocaleIsALanguageTag(String tag) {
        assertThat(values.convert(Expanded.of(tag), Locale.class))
                .isEqualTo(Locale.forLanguageTag(tag.replace('_', '-')));
    }

    @ParameterizedTest
    @CsvSource({
        "int, 2147483648, not a count",
        "int, -1, not a count",
        "long, '', not a count",
        "java.nio.charset.Charset, utf-99, no such encoding",
        "java.nio.charset.Charset, 'a b', no such encoding",
        "java.nio.charset.Charset, '', no such encoding",
        "java.util.Locale, xx-DE, no such locale",
        "java.util.Locale, '', no such locale",
        "double, '', of type double",
        "double, null, of type double",
        "double, '1,5', of type double",
        "java.math.BigDecimal, null, of type BigDecimal",
        "java.util.UUID, 12, of type UUID",
        "java.util.regex.Pattern, (, of type Pattern"
    })
    void refusesWhatDoesNotFit(Class<?> type, String text, String complaint) {
        assertThatThrownBy(() -> values.convert(Expanded.of(text), type))
                .isInstanceOf(Mistake.class)
                .hasMessageContaining(complaint);
    }
}
