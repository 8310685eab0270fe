package dev.tributary.spark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts other JVMs for tests. */
final class Jvm {
    private Jvm() {}

    /** One that starts quickly, and that can look up no name, so that nothing in it can reach beyond this machine. */
    static ProcessBuilder of(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djdk.net.hosts.file=no-hosts"));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }
}
