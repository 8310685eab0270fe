package dev.tributary.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Outcome.Status;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Runs packages in a JVM of its own, for what only its options and environment can set. */
public final class OtherJvm {
    private OtherJvm() {}

    /** The result of each of these packages in the project's folder. One JVM runs them all, in turn. */
    public static Map<String, Result> run(
            Project project, List<String> packages, Map<String, String> environment, String... options)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(options));
        command.addAll(List.of("-XX:TieredStopAtLevel=1", OtherJvm.class.getName()));
        command.addAll(packages);
        ProcessBuilder builder = java(project, command);
        builder.environment().putAll(environment);
        Process java = builder.start();
        String printed = new String(java.getInputStream().readAllBytes(), UTF_8);
        assertThat(java.waitFor()).as(printed).isZero();
        Map<String, Result> results = new LinkedHashMap<>();
        for (String name : packages) {
            String[] statusAndLog = project.read(name + ".log").split("\n", 2);
            results.put(name, new Result(Status.valueOf(statusAndLog[0]), List.of(), statusAndLog[1]));
        }
        return results;
    }

    /** The command that starts a JVM in the project's folder, with the class path of the tests. */
    public static ProcessBuilder java(Project project, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp", absoluteClassPath()));
        command.addAll(arguments);
        return new ProcessBuilder(command).directory(project.folder().toFile()).redirectErrorStream(true);
    }

    private static String absoluteClassPath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
    }

    public static void main(String[] packages) {
        Project project = new Project(Path.of("").toAbsolutePath());
        for (String name : packages) {
            Result result = project.run(name);
            project.write(name + ".log", result.status() + "\n" + result.log());
        }
    }
}
