package dev.tributary.component.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvDestinationTest {
    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder).write("a.csv", "n,t\n-1.5,=é\n");
    }

    private Result write(String attributes) {
        return project.runFlow(
                "<csv-source path='a.csv'><column name='n' type='float64'/><column name='t'/></csv-source>"
                        + "<csv-destination path='out/b.csv' " + attributes + "/>");
    }

    @Test
    void escapesFormulasInTextAlone() {
        write("escape-formulas='true'").succeeds();
        assertThat(project.read("out/b.csv")).isEqualTo("n,t\n-1.5,'=é\n");
    }

    @Test
    void quotesANumberThatHoldsTheDelimiter() {
        write("delimiter='.' row-delimiter='\\r\\n' bom='true'").succeeds();
        assertThat(project.read("out/b.csv")).isEqualTo("\uFEFFn.t\r\n\"-1.5\".=é\r\n");
    }

    @Test
    void stopsRatherThanDamageAValue() {
        write("delimiter='=' quote='none'").fails("column \"t\": \"=é\" holds a delimiter");
        write("encoding='US-ASCII'").fails("column \"t\": \"=é\" cannot be written in US-ASCII");
        assertThat(project.folder().resolve("out")).doesNotExist();
    }

    @Test
    void appendsUnderOneHeaderAndOneMark() {
        write("mode='append' encoding='UTF-16'").succeeds();
        write("mode='append' encoding='UTF-16'").succeeds();
        assertThat(project.folder().resolve("out/b.csv"))
                .hasBinaryContent("n,t\n-1.5,=é\n-1.5,=é\n".getBytes(StandardCharsets.UTF_16));
        write("mode='append'").fails("this file is in UTF-16BE");
    }

    @Test
    void appendEndsARowThatWasLeftOpen() {
        project.write("out/b.csv", "\"N\",T\r\n1,x");
        write("mode='append'").succeeds();
        assertThat(project.read("out/b.csv")).isEqualTo("\"N\",T\r\n1,x\n-1.5,=é\n");
    }

    @Test
    void appendNeverMixesEncodings() {
        write("mode='append'").succeeds();
        write("mode='append' encoding='windows-1252'").fails("this file is in UTF-8");
        write("encoding='windows-1252'").succeeds();
        write("mode='append' encoding='windows-1252'").succeeds();
        write("mode='append'").fails("not valid UTF-8");
    }

    @Test
    void appendRefusesAnotherHeader() {
        project.write("out/b.csv", "t,n\n");
        write("mode='append'").fails("out/b.csv:[1,1]", "cannot be appended under the header \"t,n\"");
        assertThat(project.read("out/b.csv")).isEqualTo("t,n\n");
    }
}
