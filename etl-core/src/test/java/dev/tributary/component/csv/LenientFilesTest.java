package dev.tributary.component.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LenientFilesTest {
    @TempDir
    Path folder;

    private String copy(String text, String reading, String writing) {
        Project project = new Project(folder).write("in.csv", text);
        project.runFlow("""
                <csv-source path="in.csv" %s><column name="n" type="int32"/><column name="a"/><column name="b"/></csv-source>
                <csv-destination path="out.csv" %s/>""".formatted(reading, writing));
        return project.read("out.csv");
    }

    @Test
    void emptyFieldsAreZeroAndMissingOnesAreNull() {
        assertThat(copy("n,a,b\n,,\n\"\",x\n3", "empty-fields='zero' short-rows='pad'", ""))
                .isEqualTo("n,a,b\n0,\"\",\"\"\n0,x,\n3,,\n");
    }

    @Test
    void surplusFieldsJoinTheLastAndCanBeWrittenAsTheyAre() {
        assertThat(copy("n,a,b\n1,x,y,z\n", "long-rows='join'", "")).isEqualTo("n,a,b\n1,x,\"y,z\"\n");
        assertThat(copy("n,a,b\n1,x\"x,y,z\n", "long-rows='join'", "verbatim='true'"))
                .isEqualTo("n,a,b\n1,x\"x,y,z\n");
    }

    @Test
    void chosenColumnsAreAlwaysQuotedUnderAPreamble() {
        assertThat(copy("n,a,b\n1,,y\n", "", "always-quote='n, a' preamble='Stock&#10;'"))
                .isEqualTo("Stock\n\"n\",\"a\",b\n\"1\",\"\",y\n");
    }
}
