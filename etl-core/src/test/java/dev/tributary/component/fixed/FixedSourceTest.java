package dev.tributary.component.fixed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixedSourceTest {
    private static final String COLUMNS =
            "<column name='id' type='int32' width='3'/><column name='name' width='5'/><column name='note' width='4'/>";

    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder);
    }

    private Result read(String text, String attributes, String columns) {
        return project.write("a.txt", text.translateEscapes())
                .runFlow(
                        "<fixed-source path='a.txt' %s>%s</fixed-source><csv-destination path='out.csv' header='false'/>"
                                .formatted(Objects.toString(attributes, ""), columns));
    }

    @Test
    void aPageBreakDoesNotShiftARaggedRow() {
        read("001AB\\n\\f002CD\\n\uFEFF003EF\\n", "", "<column name='a' width='3'/><column name='b'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("001,AB\n002,CD\n003,EF\n");
    }

    @Test
    void aRepeatedHeaderThatCouldBeDataIsARowError() {
        Result result = read(
                "ID NM\\n001AB\\nID NM\\n",
                "header='true'",
                "<column name='ID' width='3'/><column name='NM' width='2'/>");
        assertThat(result.fails().log()).contains("a.txt:[3,1] the row repeats the header");
    }

    @Test
    void zerosThatBelongToAValueAreNotPadding() {
        String id = "00ab0000-0000-0000-0000-000000000001";
        read("0001022024" + "0030" + "0000:05:00" + id + "20240110", "", """
                <column name='a' type='date' format='ddMMyyyy' width='10' pad='0'/>
                <column name='b' type='time' format='HHmm' width='4' pad='0'/>
                <column name='c' type='time' width='10' pad='0'/>
                <column name='d' type='uuid' width='36' pad='0'/>
                <column name='e' type='date' format='yyyyMMdd' width='8' pad='0' align='left'/>""").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("2024-02-01,00:30:00,00:05:00," + id + ",2024-01-10\n");
        read("00FF", "", "<column name='a' type='binary' width='4' pad='0'/>").isInvalid("digits of a binary value");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            `  1Zoë😀 ab  \\n002Bob      \\n`                     ~
            `\uFEFF1  Zoë😀 ab\\r\\n\\r\\n  2  Bob\\r\\n\\32`    ~
            `  1Zoë😀 ab      \\r  2Bob  `                        ~
            `  1Zoë😀 ab\\n  2Bob\\n`                             ~ short-rows='pad'
            `  1Zoë😀 ab  |  2Bob      |\\n`                      ~ row-delimiter='|'
            `  1Zoë😀 ab    2Bob      `                           ~ row-delimiter='none'
            `  1Zoë😀 ab    2Bob      \\r\\n`                     ~ row-delimiter='none'
            `HEAD          1Zoë😀 ab    2Bob      TRAILER     \\n` ~ row-delimiter='none' skip='1' skip-last='1'
            `Report\\n\\n IDName note\\n--- ---- ---\\n  1Zoë😀 ab\\n  2Bob  ` ~ header='true'
            `\\f  1Zoë😀 ab\\n\\f\\n\uFEFF  2Bob  `                ~
            `\\f IDName note\\n  1Zoë😀 ab\\n\\f IDName note\\n  2Bob  ` ~ header='true'
            `top\\n  1Zoë😀 ab\\n  2Bob  \\n2 rows\\n\\n`          ~ skip='1' skip-last='1'
            """)
    void readsFilesAsPeopleSaveThem(String text, String attributes) {
        for (int pass = 0; pass < 2; pass++, project.cramped()) {
            read(text, attributes, COLUMNS).succeeds();
            assertThat(project.read("out.csv")).isEqualTo("1,Zoë😀,ab\n2,Bob,\n");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            `  1Ann  \\n  2Bo\\n`             ~                      ~ a.txt:[2,1] the row has 5 characters where 12 are expected (if
            `  1Ann  abcde\\n`                ~                      ~ a.txt:[1,1] the row has 13 characters where 12 are expected
            `  1Ann  abcd  xBob  abcd`        ~ row-delimiter='none' ~ a.txt:[2,1] column "id": "x" is not an int32
            `  1Ann  abcd  2Bob  ab\\n`       ~ row-delimiter='none' ~ a.txt:[2,1] the row has 10 characters
            `  1Ann  abcd\\n  2Bob  abcd\\n`  ~ row-delimiter='none' ~ Remove row-delimiter="none"
            `id note name\\n`                 ~ header='true'        ~ the header has "note" where "name" is declared
            `  1Ann  abcd\\n`                 ~ header='true'        ~ no header with
            """)
    void namesTheCause(String text, String attributes, String message) {
        read(text, attributes, COLUMNS).fails(message);
    }

    @Test
    void aNumberThatEndsEarlyHasLostDigits() {
        read("a  1234\nb  12", "", "<column name='k' width='1'/><column name='n' type='int32' width='6'/>")
                .fails("a.txt:[2,1] the row has 5 characters where 7 are expected");
    }

    @Test
    void takesPositionsAndOtherPadding() {
        read("0070xx ab**-001 rest \n0000xx*****0000", "", """
                        <column name='a' width='4' pad='0'/><column name='b' start='7' width='5' pad='*' align='left'/>
                        <column name='c' type='int32' width='4' pad='0'/><column name='d'/>""").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("70, ab,-1,rest\n0,,0,\n");
    }

    @Test
    void aHeaderMayHaveOnlyAsMuchOfANameAsFits() {
        read("QuaName\n  1Ann", "header='true'", "<column name='quantity' width='3'/><column name='name'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("1,Ann\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
                                 ~ <column name='a'/><column name='b'/>                     ~ only the last may lack
            row-delimiter='none' ~ <column name='a'/>                                       ~ nothing else ends it
                                 ~ <column name='a' width='0'/>                             ~ a width of 0
                                 ~ <column name='a' width='2147483647'/>                    ~ past the limit
                                 ~ <column name='a' width='3'/><column name='b' start='3'/> ~ the first free position is 4
                                 ~ <column name='a' type='int32' pad='0' align='left'/>     ~ would change the number
                                 ~ ``                                                       ~ it has no columns
            """)
    void refusesALayoutThatCannotWork(String attributes, String columns, String message) {
        read("", attributes, columns).isInvalid(message);
    }
}
