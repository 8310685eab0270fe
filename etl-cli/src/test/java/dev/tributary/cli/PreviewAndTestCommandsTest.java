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
