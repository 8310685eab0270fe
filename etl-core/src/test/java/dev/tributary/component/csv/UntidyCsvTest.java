package dev.tributary.component.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UntidyCsvTest {
    private static final Map<String, String> COLUMNS = Map.of(
            "typed", "<column name='id' type='int32'/><column name='name'/>",
            "text", "<column name='id'/><column name='name'/>",
            "none", "");

    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder);
    }

    private Result read(String text, String attributes, String columns) {
        return project.write("a.csv", text.translateEscapes())
                .runFlow("<csv-source path='a.csv' %s>%s</csv-source><csv-destination path='out.csv' header='false'/>"
                        .formatted(Objects.toString(attributes, ""), COLUMNS.getOrDefault(columns, columns)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            sep=;\\nid;name\\n1;a\\n2;b                     ~ none  ~
            sep=^\\nid^name\\n1^a\\n2^b                     ~ typed ~
            sep=;\\n1;a\\n2;b                               ~ typed ~ header='false'
            \\n1\\ta\\n2\\tb                                ~ typed ~ header='false'
            1|a\\n2|b                                       ~ none  ~ header='false'
            id,name\\n1,a\\n\uFEFFid,name\\n2,b\\nid,name   ~ typed ~ on-error='ignore'
            \uFEFF\uFEFFid,\u200Bname\u2009\\n1,a\\n2,b     ~ typed ~
            id,name\\n--,----\\n1,a\\n2,b                   ~ text  ~
            |id|name|\\n|-------|\\n|1|a|\\n|2|b|             ~ text  ~
            |id|name|\\n|--|----|\\n|1|a|\\n|2|b|             ~ text  ~
            id|name\\n--+----\\n1|a\\n2|b                     ~ text  ~
            id,name\\n1,a\\n2,b\\32                         ~ text  ~
            """)
    void readsAsACleanFile(String text, String columns, String attributes) {
        for (int pass = 0; pass < 2; pass++, project.cramped()) {
            read(text, attributes, columns).succeeds();
            assertThat(project.read("out.csv")).isEqualTo("1,a\n2,b\n");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            id;name, first;x\\n1;a, b;c    ~ 1,"a, b",c\\n
            emails\\na;b\\nc\\nemails      ~ a;b\\nc\\nemails\\n
            id,tags (a|b|c)\\n1,a          ~ 1,a\\n
            id,name\\n-,-                  ~ -,-\\n
            """)
    void keepsWhatIsData(String text, String expected) {
        read(text, "", "none").succeeds();
        assertThat(project.read("out.csv")).isEqualTo(expected.translateEscapes());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            Report\\n\\nid;name\\n1;a          ~ none  ~ a.csv:[1,1] this looks like a title, since the rows under it have 2 fields with ";" between them. Declare the columns, or set skip="2"
            Report,\\nid,name\\n1,a            ~ none  ~ set skip="1"
            id,name\\n1,a\\nid,name\\n2,b      ~ text  ~ a.csv:[3,1] the row repeats the header
            id,name\\n1,a\\nTotal,1\\n         ~ typed ~ If this last row is a total or a footer, set skip-last="1"
            id\\tname\\n1\\t"big" one          ~ typed ~ set quote="none"
            id,name\\n$12,a                    ~ typed ~ a currency or percent sign needs a format
            id,name\\n(-1),a                   ~ typed ~ "(-1)" is not an int32
            id,name\\n(12),a\\n"(1,234)",b     ~ typed ~ "(1,234)" depends on its writer's country
            day\\n45322                        ~ <column name='day' type='date'/> ~ a spreadsheet's day number
            """)
    void namesTheCause(String text, String columns, String message) {
        read(text, "", columns).fails(message);
    }

    @Test
    void aValueThatIsItsColumnsNameIsKept() {
        read("2024\n2024\n7", "", "<column name='2024' type='int32'/>").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("2024\n7\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            decimal(6,2) ~ (7.25)            ~ -7.25
            decimal(6,2) ~ 7.25-             ~ -7.25
            decimal(6,2) ~ １２．５          ~ 12.50
            int32        ~ \u200E12\u2009    ~ 12
            date         ~ 2024年1月31日     ~ 2024-01-31
            timestamptz  ~ 20240131T130500Z  ~ 2024-01-31 13:05:00+00:00
            """)
    void readsEverySpellingWithOneMeaning(String type, String text, String expected) {
        read("v\n" + text, "", "<column name='v' type='" + type + "'/>").succeeds();
        assertThat(project.read("out.csv")).isEqualTo(expected + "\n");
    }
}
