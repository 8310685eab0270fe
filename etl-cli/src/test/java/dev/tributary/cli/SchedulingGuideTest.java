package dev.tributary.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the guide's commands as they are written. */
class SchedulingGuideTest {
    private static final String PACKAGE = """
            <package>
              <parameter name="out"/>
              <dataflow name="first"><csv-source path="a.csv"/><csv-destination path="${out}" mode="append"/></dataflow>
              <copy-file from="late.txt" to="done.txt"/>
            </package>""";

    @TempDir
    Path folder;

    @Test
    @Tag("slow")
    @EnabledOnOs(OS.LINUX)
    void airflowsCommandFinishesWhatCronsBegan() throws Exception {
        Files.createDirectories(folder.resolve("src/etl/env"));
        Files.writeString(folder.resolve("src/etl/nightly.xml"), PACKAGE);
        Files.writeString(folder.resolve("src/etl/env/prod.properties"), "out=prod.csv\n");
        Files.writeString(folder.resolve("a.csv"), "id\n1\n");
        Path etl = Files.writeString(
                folder.resolve("etl"), "#!/bin/sh\nexec \"$JAVA\" " + Etl.class.getName() + " \"$@\"\n");
        assertThat(etl.toFile().setExecutable(true)).isTrue();

        assertThat(shell(command("^17 2 \\* \\* \\* (.*)$").replace("/srv/loads", "\"$PWD\"")))
                .isEqualTo("The load ended with 1\n");
        assertThat(Files.readAllLines(folder.resolve("nightly.log")))
                .isNotEmpty()
                .allMatch(line -> line.startsWith("{\""));

        Files.writeString(folder.resolve("late.txt"), "here");
        // As Airflow fills it in for a second try.
        shell(command("bash_command=\"(.*)\",").replaceFirst("\\{\\{ '(.*?)' if .*}}", "$1"));
        assertThat(folder.resolve("done.txt")).hasContent("here");
        assertThat(folder.resolve("prod.csv")).hasContent("id\n1\n");
    }

    @Test
    void anInvokerBuildRunsTheWorkflowsGoal() throws IOException {
        assertThat(Files.readString(Path.of("../src/it/scheduled/invoker.properties")))
                .contains("= " + command("run: mvn -B (.*)$") + "\n");
    }

    private static String command(String pattern) throws IOException {
        return Pattern.compile(pattern, Pattern.MULTILINE)
                .matcher(Files.readString(Path.of("../docs/guides/scheduling.md")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private String shell(String command) throws Exception {
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", command)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment().put("PATH", folder + ":/usr/bin:/bin");
        shell.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
        shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        shell.environment().remove("JAVA_TOOL_OPTIONS");
        Process process = shell.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
