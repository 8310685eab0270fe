package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.engine.Request;
import dev.tributary.outline.RunListener;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads packages. */
abstract class EngineCommand implements Subcommand {
    static final String PACKAGES = "A package, or a folder of them. By default, " + Request.PACKAGE_FOLDER + ".";

    @Option(names = "-D", paramLabel = "NAME=VALUE", description = "Sets a parameter.")
    Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = "--env",
            paramLabel = "NAME",
            description = "Takes parameters from env/NAME.properties in the package folder, and has state of its own.")
    @Nullable
    String env;

    @Option(
            names = "--classpath",
            paramLabel = "JARS",
            description = "Jars and folders with drivers or extensions, as for java -cp.")
    List<String> classpath = new ArrayList<>();

    @Option(
            names = "--engine",
            paramLabel = "NAME",
            description = "What runs data flows: embedded, or one on the class path.")
    String engine = Request.EMBEDDED;

    abstract Outcome execute(Request request, Log log);

    Request request() {
        return new Request(Path.of("")).parameters(parameters).env(env).engine(engine);
    }

    @Override
    public Status execute(Log log) {
        try (URLClassLoader loader = new URLClassLoader(urls(), getClass().getClassLoader())) {
            Request request = request().classLoader(loader);
            if (log instanceof RunListener listener) {
                request.listener(listener);
            }
            return execute(request, log).status();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private URL[] urls() throws MalformedURLException {
        List<URL> urls = new ArrayList<>();
        for (String entry : String.join(File.pathSeparator, classpath).split(File.pathSeparator, -1)) {
            for (File file : filesOf(entry)) {
                urls.add(file.toURI().toURL());
            }
        }
        return urls.toArray(URL[]::new);
    }

    private static List<File> filesOf(String entry) {
        boolean isWildcard = entry.endsWith("*");
        File file = new File(isWildcard ? entry.substring(0, entry.length() - 1) + "." : entry);
        if (entry.isEmpty()) {
            return List.of();
        }
        File[] files = isWildcard ? file.listFiles((folder, name) -> name.endsWith(".jar")) : new File[] {file};
        if (files == null || !file.exists()) {
            throw new Mistake("--classpath: there is no " + entry + ". Check the path.");
        }
        return List.of(files);
    }
}
