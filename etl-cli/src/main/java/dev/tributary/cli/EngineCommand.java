package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of every command that reads packages. */
@SuppressWarnings("NullAway.Init")
abstract class EngineCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "-D", paramLabel = "NAME=VALUE", description = "Sets a parameter.")
    private Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = "--classpath",
            paramLabel = "JARS",
            description = "Jars and folders with drivers or extensions, as for java -cp.")
    private List<String> classpath = new ArrayList<>();

    /** The packages, or folders of them. */
    abstract List<Path> paths();

    abstract Outcome execute(Request request, Log log);

    @Override
    public Integer call() throws IOException {
        try (URLClassLoader loader =
                new URLClassLoader(classpathUrls(), getClass().getClassLoader())) {
            Request request = new Request(Path.of(""))
                    .paths(paths())
                    .parameters(parameters)
                    .classLoader(loader);
            return execute(
                            request,
                            new ConsoleLog(
                                    spec.commandLine().getOut(),
                                    spec.commandLine().getErr()))
                    .status()
                    .exitCode();
        }
    }

    private URL[] classpathUrls() throws MalformedURLException {
        List<URL> urls = new ArrayList<>();
        for (String entry : String.join(File.pathSeparator, classpath).split(File.pathSeparator, -1)) {
            File[] files = entry.endsWith("*")
                    ? new File(entry.substring(0, entry.length() - 1) + ".")
                            .listFiles((folder, name) -> name.endsWith(".jar"))
                    : new File[] {new File(entry)};
            for (File file :
                    entry.isEmpty() ? new File[0] : Objects.requireNonNullElse(files, new File[] {new File(entry)})) {
                if (!file.exists()) {
                    throw new ParameterException(
                            spec.commandLine(), "--classpath: there is no " + entry + ". Check the path.");
                }
                urls.add(file.toURI().toURL());
            }
        }
        return urls.toArray(URL[]::new);
    }
}
