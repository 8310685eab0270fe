package dev.tributary.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.script.TaskContext;
import dev.tributary.script.TaskScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Isolated, since a command with this format takes over the standard streams. */
@Isolated
public class JsonLogTest {
    @TempDir
    private Path folder;

    public static final class Prints implements TaskScript {
        @Override
        public void run(TaskContext context) {
            System.out.println("to out");
            System.err.print("to err");
        }
    }

    private static List<JsonNode> events(int status, String... arguments) {
        Terminal terminal = new Terminal();
        assertThat(terminal.etl(Stream.concat(Stream.of(arguments), Stream.of("--log-format", "json"))
                        .toArray(String[]::new)))
                .as(terminal.out())
                .isEqualTo(status);
        assertThat(terminal.err()).isEmpty();
        assertThat(terminal.out()).matches("\\p{ASCII}+");
        List<JsonNode> events =
                terminal.out().lines().map(JsonMapper.shared()::readTree).toList();
        events.forEach(event -> {
            assertThat(Instant.parse(event.get("time").asString())).isBeforeOrEqualTo(Instant.now());
            assertThat(event.propertyNames()).contains("level", "event", "message");
        });
        return events;
    }

    private List<JsonNode> run(int status, String children) throws IOException {
        Path file = Files.writeString(folder.resolve("p.xml"), "<package>" + children + "</package>");
        return events(
                status,
                "run",
                file.toString(),
                "--state",
                folder.resolve("state").toString());
    }

    private static Stream<String> fields(List<JsonNode> events, String event, String... names) {
        return events.stream()
                .filter(one -> one.get("event").asString().matches(event))
                .map(one -> String.join(
                        " ",
                        Stream.of(names)
                                .map(name -> one.path(name).asString("-"))
                                .toList()));
    }

    @Test
    void runsAndTasksHaveFieldsOfTheirOwn() throws IOException {
        Files.writeString(folder.resolve("1.csv"), "n\n1\n");
        Files.writeString(folder.resolve("2.csv"), "n\n1\n2\n");
        List<JsonNode> events = run(1, """
                <foreach-file name="each" path="%1$s/?.csv" variable="f">
                  <dataflow name="load"><csv-source path="${f}"/><csv-destination path="%1$s/out.txt"/></dataflow>
                </foreach-file>
                <log name="never" when="false" message="x"/>
                <log message="${run.id}"/>
                <fail name="stop" message="two&#10;lines"/>
                """.formatted(folder));

        assertThat(fields(events, ".*-ended", "event", "package", "task", "outcome", "rowsWritten", "level"))
                .containsExactly(
                        "task-ended p load done 1 info",
                        "task-ended p load done 2 info",
                        "task-ended p each done 3 info",
                        "task-ended p never skipped 0 info",
                        "task-ended p log done 0 info",
                        "task-ended p stop failed 0 error",
                        "package-ended p - failed 3 error",
                        "run-ended - - failed 3 error");
        assertThat(fields(events, "task-started", "position", "pass"))
                .anyMatch(text -> text.matches(".*p.xml:\\[2,3] .*pass 2.*"));
        String id = events.get(0).get("run").asString();
        assertThat(fields(events, ".*", "run")).containsOnly(id);
        assertThat(fields(events, "message", "message")).contains("  " + id);

        List<JsonNode> past =
                events(0, "history", "--state", folder.resolve("state").toString());
        assertThat(fields(past, ".*", "event", "run", "outcome", "rowsWritten"))
                .containsExactly("past-run " + id + " failed 3");
    }

    @Test
    void aSecretIsHiddenBeforeItIsEscaped() throws IOException {
        List<JsonNode> events = run(1, """
                <parameter name="word" secret="true" default='hun"ter\\é2'/>
                <fail name='hun"ter\\é2' message="with ${word}"/>
                """);
        assertThat(events.toString()).contains("with ***").doesNotContain("hun");
    }

    @Test
    void whatAScriptPrintsIsAnEventToo() throws IOException {
        List<JsonNode> events = run(0, "<script class='" + Prints.class.getName() + "'/>");
        assertThat(fields(events, "message", "level", "message")).contains("info to out", "warning to err");
    }

    @Test
    void anInvalidPackageEndsItsRun() throws IOException {
        List<JsonNode> events = run(2, "\n<lgo/>");
        assertThat(fields(events, "message", "level", "position"))
                .anyMatch(text -> text.matches("error .*p.xml:\\[2,1]"));
        assertThat(fields(events, "run-ended", "outcome")).containsExactly("invalid");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        rnu                    | no command
        run --bogus            | no option --bogus
        run --threads many     | whole number
        run --threads          | --threads
        run -Dx                | has no value
        run --resume --restart | Choose one
        preview                | is missing
        history --runs 0       | 1 or more
        """)
    void soDoesAWrongCommandLine(String line, String cause) {
        assertThat(fields(events(2, line.split(" ", -1)), "message", "level", "message"))
                .singleElement()
                .asString()
                .startsWith("error ")
                .contains(cause);
    }
}
