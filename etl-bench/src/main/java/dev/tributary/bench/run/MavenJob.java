package dev.tributary.bench.run;

import static java.util.Objects.requireNonNull;

import dev.tributary.bench.Rules;
import dev.tributary.bench.workload.Workload;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times a package through {@code mvn etl:run}, with the plugin that is installed in the local repository. */
record MavenJob(Layout layout, Path data) {
    /** Writes the project, and runs Maven once so that no timed run has anything to download. */
    void prepare(Workload workload, RunFolder out) throws IOException {
        // A .mvn folder of its own hides the checkout's, and so the JVM flags there.
        Files.createDirectories(pom().resolveSibling(".mvn"));
        try (InputStream template = requireNonNull(MavenJob.class.getResourceAsStream("job-pom.xml"))) {
            Files.write(pom(), template.readAllBytes());
        }
        out.time(process(workload, out, true));
    }

    /** The seconds of a run, less those of one that skips the goal. */
    Cost time(Workload workload, RunFolder out) throws IOException {
        Cost startUp = out.time(process(workload, out, true));
        Cost run = out.time(process(workload, out, false));
        return new Cost(run.seconds() - startUp.seconds(), run.megabytes());
    }

    private ProcessBuilder process(Workload workload, RunFolder out, boolean skip) {
        List<String> command = new ArrayList<>(List.of(
                executable(),
                "--batch-mode",
                "--file",
                pom().toString(),
                "etl:run",
                "-Dbench.packageDirectory=" + layout.packages(),
                "-Detl.package=" + workload.packageName(),
                "-Detl.threads=" + Rules.THREADS,
                "-Detl.skip=" + skip,
                "-Ddata=" + data,
                "-Dout=" + out.path()));
        String repository = System.getProperty("maven.repo.local");
        if (repository != null) {
            command.add("-Dmaven.repo.local=" + repository);
        }
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("MAVEN_OPTS", String.join(" ", workload.javaOptions()));
        return builder;
    }

    private Path pom() {
        return layout.mavenProject().resolve("pom.xml");
    }

    private static String executable() {
        String script = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
        String home = System.getProperty("maven.home");
        return home == null ? script : Path.of(home, "bin", script).toString();
    }
}
