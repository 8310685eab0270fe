package dev.tributary.bench.run;

import dev.tributary.bench.BenchmarkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The classes that packages name in a {@code script}. They are compiled against the jar that is being timed. */
final class Scripts {
    private Scripts() {}

    static boolean areUsedBy(String packageText) {
        return packageText.contains("<script ");
    }

    static void compile(Layout layout, Path jar) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none",
                "-cp",
                jar.toString(),
                "-d",
                layout.scriptClasses().toString()));
        try (Stream<Path> sources = Files.list(layout.scriptSources())) {
            sources.forEach(source -> arguments.add(source.toString()));
        }
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
            throw new BenchmarkException("The scripts in " + layout.scriptSources() + " do not compile.");
        }
    }
}
