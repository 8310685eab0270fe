package dev.tributary.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EtlTest {
    @TempDir
    private Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int etl(String... arguments) {
        return Etl.commandLine(arguments)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
    }

    @Test
    void theStatusSaysHowFarItGot() throws IOException {
        String file = Files.writeString(folder.resolve("p.xml"), """
                <package>
                  <parameter name="in"/>
                  <dataflow><csv-source name="a" path="${in}"><column name="n" type="int32"/></csv-source><discard name="b"/></dataflow>
                </package>
                """).toString();
        String good = "-Din=" + Files.writeString(folder.resolve("a=good.csv"), "n\n1\n");
        String bad = "-Din=" + Files.writeString(folder.resolve("bad.csv"), "n\nx\n");

        assertThat(etl("validate", file)).isZero();
        assertThat(etl("run", file, good, "--threads", "1", "--memory", "16m", "--temp-dir", folder.toString()))
                .isZero();
        assertThat(out.toString()).contains("1 row   a -> b");
        assertThat(err.toString()).isEmpty();

        assertThat(etl("run", file, bad)).isOne();
        assertThat(etl("run", file)).isEqualTo(2);
        assertThat(etl("run", file, good, "-Dni=x")).isEqualTo(2);
        assertThat(err.toString())
                .contains("bad.csv:[2,1]", "Pass -Din=", "Did you mean \"in\"?")
                .doesNotContain("\tat ");
    }

    @Test
    void aWrongCommandLineIsStatusTwo() {
        assertThat(etl()).isEqualTo(2);
        assertThat(etl("rnu")).isEqualTo(2);
        assertThat(etl("run", "--threads", "many")).isEqualTo(2);
        assertThat(etl("run", "--classpath", "no-such.jar")).isEqualTo(2);
        assertThat(err.toString()).contains("there is no no-such.jar").doesNotContain("\tat ");
    }
}
