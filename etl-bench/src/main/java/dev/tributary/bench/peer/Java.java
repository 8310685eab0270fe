package dev.tributary.bench.peer;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts a fresh copy of the JVM that runs the benchmark, so that every side uses the same one. */
public final class Java {
    private Java() {}

    public static String executable() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Runs {@code main} with the jars of {@code libraries}, which come first so that no other jar is searched. */
    public static List<String> command(Class<?> main, List<Class<?>> libraries, List<String> arguments) {
        String classPath = Stream.concat(libraries.stream(), Stream.of(main))
                .map(type -> locationOf(type).toString())
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(executable(), "-cp", classPath, main.getName()));
        command.addAll(arguments);
        return command;
    }

    /** The jar or folder that holds a class. */
    public static Path locationOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
