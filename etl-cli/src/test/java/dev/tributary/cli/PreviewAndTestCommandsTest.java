package dev.tributary.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewAndTestCommandsTest {
    private final Terminal terminal = new Terminal();

    @TempDir
    Path folder;

    private String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    @Test
    void theStatusSaysWhatWasFound() throws IOException {
        String data = write("n.csv", "n\n1\n2\n");
        String file = write(
                "p.xml",
                "<package><dataflow><csv-source name='a' path='" + data + "'/><discard/></dataflow></package>");

        assertThat(terminal.etl("preview", file, "a", "--rows", "1")).isZero();
        assertThat(terminal.out()).contains("a: the first 1 row");
        assertThat(terminal.etl("preview", file, "a", "--rows", "0")).isEqualTo(2);

        assertThat(test("<expect at='a'>n\n7</expect>")).isZero();
        assertThat(test("<expect at='a'>n\n1</expect>")).isOne();
        assertThat(test("<expect at='b'/>")).isEqualTo(2);
        assertThat(folder.resolve("reports/TEST-etl.xml")).content().contains("errors=\"1\"");
    }

    @Test
    void anEnvironmentServesAPreviewAndWhatATestPassesOn() throws IOException {
        Files.createDirectory(folder.resolve("env"));
        write("env/prod.properties", "in=" + write("n.csv", "n\n41\n") + "\nword=${env.NO_SUCH_VARIABLE}\nn=7");
        String file = write("p.xml", """
                <package><parameter name='in'/><parameter name='word'/><parameter name='n' default='1'/>
                <dataflow><csv-source name='a' path='${in}'><column name='n'/></csv-source><discard/></dataflow>
                <log message='n is ${n}'/></package>
                """);
        assertThat(terminal.etl("preview", file, "a", "--env", "prod")).isZero();
        assertThat(terminal.out()).contains("41");

        String test = write("t.xml", """
                <test package='p'><parameter name='in' value='n.csv'/><parameter name='n' value='${n}0'/>
                <given source='a'>n\n1</given></test>
                """);
        String[] line = {"test", test, "--packages=" + folder, "--reports=" + folder, "--env=prod"};
        assertThat(terminal.etl(line)).as(terminal.err()).isZero();
        assertThat(folder.resolve("TEST-etl.xml")).content().contains("n is 70");
        line[4] = "--env=prdo";
        assertThat(terminal.etl(line)).isEqualTo(2);
        assertThat(terminal.err()).contains("Did you mean \"prod\"?");
    }

    private int test(String expectation) throws IOException {
        String test = write("t.xml", "<test package='p'><given source='a'>n\n7</given>" + expectation + "</test>");
        return terminal.etl(
                "test",
                test,
                "--packages",
                folder.toString(),
                "--reports",
                folder.resolve("reports").toString());
    }
}
