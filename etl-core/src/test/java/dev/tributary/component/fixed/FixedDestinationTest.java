package dev.tributary.component.fixed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FixedDestinationTest {
    private static final String SOURCE =
            "<csv-source path='in.csv' empty-rows='keep'><column name='n' type='decimal(9,1)'/><column name='t'/></csv-source>";

    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder).write("in.csv", "n,t\n-1.5,Zoë\n,\n20,😀\n");
    }

    private Result write(String attributes, String columns) {
        return project.runFlow(SOURCE
                + "<fixed-destination path='out.txt' %s>%s</fixed-destination>"
                        .formatted(Objects.toString(attributes, ""), columns));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
                                 ~ <column name='n' width='5'/><column name='t' width='4'/> ~ ` -1.5Zoë \\n         \\n 20.0😀   \\n`
            row-delimiter='none' ~ <column name='n' width='6' pad='0'/>                     ~ `-001.5      0020.0`
            header='true'        ~ <column name='n' width='4' title='No'/><column name='t'/> ~ `  Not\\n-1.5Zoë\\n    \\n20.0😀\\n`
            row-delimiter='\\r\\n' ~ <column name='T' width='4' align='right' pad='*'/>     ~ `*Zoë\\r\\n    \\r\\n***😀\\r\\n`
            """)
    void alignsAndPads(String attributes, String columns, String expected) {
        write(attributes, columns).succeeds();
        assertThat(project.read("out.txt")).isEqualTo(expected.translateEscapes());
    }

    @Test
    void aValueThatDoesNotFitIsARowError() {
        project.write("in.csv", "n,t\n1,abc\n2,abcd\n3,\"a\nb\"\n4,é\n");
        write("", "<column name='t' width='3'/>")
                .fails("column \"t\": \"abcd\" has 4 characters, too many for width=\"3\"");
        assertThat(project.list("")).doesNotContain("out.txt");

        project.cramped().runFlow(SOURCE + """
                <fixed-destination name='f' path='out.txt' on-error='redirect'><column name='t' width='3'/></fixed-destination>
                <csv-destination input='f.error' path='bad.csv' columns='n, error_code, error_column'/>""").succeeds();
        assertThat(project.read("out.txt")).isEqualTo("abc\né  \n");
        assertThat(project.read("bad.csv")).isEqualTo("n,error_code,error_column\n2.0,truncation,t\n3.0,refused,t\n");
    }

    @Test
    void appendsOnlyToAFileOfTheSameLayout() {
        project.write("out.txt", "t\nold");
        write("mode='append' header='true'", "<column name='t' width='3'/>").succeeds();
        assertThat(project.read("out.txt")).isEqualTo("t\nold\nZoë\n   \n😀  \n");
        write("mode='append' header='true'", "<column name='n' width='4'/>").fails("cannot be appended under \"t\"");
        write("mode='append'", "<column name='n' width='4'/>").fails("rows of 4 characters cannot be appended");
    }

    @Test
    void refusesWhatWouldLoseData() {
        write("header='true'", "<column name='t' width='3' title='Name'/>").isInvalid("no room for \"Name\"");
        write("on-error='ignore'", "<column name='t' width='3'/>").isInvalid("never covers a destination");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "\\n", "\\r\\n", "<>"})
    void whatIsWrittenReadsBack(String delimiter) {
        Random random = new Random(delimiter.hashCode());
        StringBuilder rows = new StringBuilder("n,t\n");
        for (int row = 0; row < 500; row++) {
            rows.append(random.nextInt(1999) - 999).append(".5,");
            random.ints(random.nextInt(12), 0, 5)
                    .forEach(pick ->
                            rows.append(List.of("a", "b", "é", "€", "😀").get(pick)));
            rows.append('\n');
        }
        String attributes = "row-delimiter='" + delimiter.replace("<", "&lt;") + "' encoding='UTF-16'";
        project.write("in.csv", rows.toString()).withRandomLimits(random);
        write(attributes, "<column name='n' width='7' pad='0'/><column name='t' width='11'/>")
                .succeeds();
        project.cramped()
                .runFlow("<fixed-source path='out.txt' " + attributes + """
                ><column name='n' type='decimal(9,1)' width='7'/><column name='t' width='11'/></fixed-source>
                <csv-destination path='back.csv'/>""")
                .succeeds();
        assertThat(project.read("back.csv")).isEqualTo(rows.toString());
    }
}
