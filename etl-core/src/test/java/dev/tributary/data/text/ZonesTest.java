package dev.tributary.data.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.data.Type;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ZonesTest {
    private static String read(String text, String format, String locale, String zones) {
        TextStyle style = TextStyle.of(
                locale == null ? null : Locale.forLanguageTag(locale), zones == null ? null : Zones.parse(zones));
        try {
            return ((OffsetDateTime) new TextParser(Type.TIMESTAMPTZ, style.withFormat(format)).read(text))
                    .toLocalTime()
                    .toString();
        } catch (BadValue fault) {
            return fault.code().toString();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            2024-07-01 ~ EST                            ~       ~                  ~ 17:00
            2024-01-15 ~ edt                            ~       ~                  ~ 16:00
            2024-07-01 ~ CET                            ~       ~                  ~ 11:00
            2024-01-15 ~ CEST                           ~       ~                  ~ 10:00
            2024-07-01 ~ GMT                            ~       ~                  ~ 12:00
            2024-07-01 ~ PST                            ~       ~                  ~ 20:00
            2024-07-01 ~ AMT                            ~       ~                  ~ ambiguous-zone
            2024-07-01 ~ ET                             ~       ~                  ~ 16:00
            2012-07-01 ~ MSK                            ~       ~                  ~ 08:00
            2024-07-01 ~ MEZ                            ~ de-DE ~                  ~ 11:00
            2024-07-01 ~ GMT+2                          ~       ~                  ~ 10:00
            2024-07-01 ~ UTC-03:30                      ~       ~                  ~ 15:30
            2024-07-01 ~ +0530                          ~       ~                  ~ 06:30
            2024-07-01 ~ America/New_York               ~       ~                  ~ 16:00
            2024-07-01 ~ Eastern Standard Time          ~       ~                  ~ 17:00
            2024-01-15 ~ Pacific Daylight Time          ~       ~                  ~ 19:00
            2024-07-01 ~ British Summer Time            ~       ~                  ~ 11:00
            2024-07-01 ~ Irish Standard Time            ~       ~                  ~ 11:00
            2024-07-01 ~ India Standard Time            ~       ~                  ~ 06:30
            2024-07-01 ~ Central Standard Time          ~       ~                  ~ 18:00
            2024-07-01 ~ Greenwich Mean Time            ~       ~                  ~ 12:00
            2024-07-01 ~ Coordinated Universal Time     ~       ~                  ~ 12:00
            2024-07-01 ~ Mitteleuropäische Normalzeit   ~ de-DE ~                  ~ 11:00
            2024-07-01 ~ BST                            ~       ~                  ~ ambiguous-zone
            2024-07-01 ~ IST                            ~ en-US ~                  ~ ambiguous-zone
            2024-07-01 ~ CST                            ~       ~ IST=+05:30       ~ ambiguous-zone
            2024-07-01 ~ IST                            ~       ~ A=Z, IST=+05:30  ~ 06:30
            2024-07-01 ~ PST                            ~       ~ PST=Asia/Manila  ~ 04:00
            2024-07-01 ~ XYZ                            ~       ~                  ~ conversion
            2024-07-01 ~ +25:00                         ~       ~                  ~ conversion
            """)
    void aNameIsItsOffsetWhateverTheSeasonAndTheFormat(
            String day, String zone, String locale, String zones, String expected) {
        for (String format :
                Arrays.asList(null, "yyyy-MM-dd HH:mm zzz", "yyyy-MM-dd HH:mm[ zzzz]", "yyyy-MM-dd HH:mm VV")) {
            assertThat(read(day + " 12:00 " + zone, format, locale, zones))
                    .as(format)
                    .isEqualTo(expected);
        }
        assertThat(read("12:00 " + zone + " " + day, "HH:mm z yyyy-MM-dd", locale, zones))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            Mon Jul 01 12:00:00 EST 2024                   ~ EEE MMM dd HH:mm:ss zzz yyyy ~ 17:00
            20240701EST1200                                ~ yyyyMMddzzzHHmm              ~ 17:00
            2024-07-01 12:00 +0100 BST                     ~ yyyy-MM-dd HH:mm Z z         ~ 11:00
            2024-07-01 12:00 +0100 BST                     ~                              ~ 11:00
            1 Jul 2024 12:00 GMT+0100 (British Summer Time) ~                             ~ 11:00
            2024-07-01T12:00+02:00[Europe/Paris]           ~                              ~ 10:00
            2024-07-01 1:00 PM EST                         ~                              ~ 18:00
            2024-07-01 1:00 +01:00 PM                      ~                              ~ conversion
            2024-03-31 02:30 Europe/Berlin                 ~ yyyy-MM-dd HH:mm VV          ~ conversion
            2024-10-27 02:30 Europe/Berlin                 ~                              ~ conversion
            """)
    void theZoneMayStandAnywhere(String text, String format, String expected) {
        assertThat(read(text, format, null, null)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"z", "zzz", "zzzz", "VV", "v", "O"})
    void whatIsWrittenReadsBack(String letters) throws BadValue {
        String format = "yyyy-MM-dd HH:mm " + letters;
        String text = new PatternFormatter(Type.TIMESTAMPTZ, TextStyle.PLAIN.withFormat(format))
                .format(Values.vectorOf(Type.TIMESTAMPTZ, OffsetDateTime.parse("2024-07-01T12:00Z")))
                .getString(0);
        assertThat(read(text, format, null, null)).isEqualTo("12:00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"BST", "BST=", "BST=IST", "BST=+01:00, bst=+06:00"})
    void aDeclarationMustSayOneThing(String zones) {
        assertThatThrownBy(() -> Zones.parse(zones)).isInstanceOf(Mistake.class);
    }
}
