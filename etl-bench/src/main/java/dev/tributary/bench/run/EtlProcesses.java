package dev.tributary.bench.run;

import static java.util.Objects.requireNonNull;

import dev.tributary.bench.BenchmarkException;
import dev.tributary.bench.Checkout;
import dev.tributary.bench.Folders;
import dev.tributary.bench.Processes;
import dev.tributary.bench.workload.Workload;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** Makes the processes that run our side of a workload. */
record EtlProcesses(Checkout checkout, Path data) {
    /** Writes the Maven project, and compiles the classes that packages name in a {@code script} into it. */
    void prepare(Workload workload) throws IOException {
        // A .mvn folder of its own hides the checkout's, and so the JVM flags there.
        Files.createDirectories(checkout.target("job/.mvn"));
        Folders.delete(checkout.target("job").resolve(Folders.STATE));
        try (InputStream pom = requireNonNull(getClass().getResourceAsStream("job-pom.xml"))) {
            Files.write(checkout.target("job/pom.xml"), pom.readAllBytes());
        }
        if (hasScript(workload)) {
            String api = checkout.built("etl-cli", "etl.jar").toString();
            List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", api, "-d", scriptClasses()));
            Folders.files(checkout.module().resolve("src/scripts")).forEach(file -> arguments.add(file.toString()));
            if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
                throw new BenchmarkException("The scripts in src/scripts do not compile.");
            }
        }
    }

    /** {@code etl run}, through a build's bin/etl or its jar. */
    ProcessBuilder commandLine(Path etl, Workload workload, Path out) throws IOException {
        List<String> command = new ArrayList<>();
        if (etl.toString().endsWith(".jar")) {
            command.add(Processes.JAVA);
            command.addAll(workload.javaOptions());
            command.add("-jar");
        }
        command.addAll(List.of(
                etl.toAbsolutePath().toString(), "run", packageOf(workload).toString()));
        command.addAll(List.of("-Ddata=" + data, "-Dout=" + out, "--threads", Integer.toString(Processes.THREADS)));
        if (hasScript(workload)) {
            command.addAll(List.of("--classpath", scriptClasses()));
        }
        return process(command, "JAVA_OPTS", workload);
    }

    /** {@code mvn etl:run}, with the plugin that is installed in the local repository. */
    ProcessBuilder maven(Workload workload, Path out, boolean skip) {
        String script = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
        String home = System.getProperty("maven.home");
        List<String> command = new ArrayList<>(List.of(
                home == null ? script : Path.of(home, "bin", script).toString(),
                "--batch-mode",
                "--file",
                checkout.target("job/pom.xml").toString(),
                "etl:run",
                "-Dbench.packageDirectory=" + packageOf(workload).getParent(),
                "-Detl.package=" + workload.packageName(),
                "-Detl.threads=" + Processes.THREADS,
                "-Detl.skip=" + skip,
                "-Ddata=" + data,
                "-Dout=" + out));
        String repository = System.getProperty("maven.repo.local");
        if (repository != null) {
            command.add("-Dmaven.repo.local=" + repository);
        }
        return process(command, "MAVEN_OPTS", workload);
    }

    Path packageOf(Workload workload) {
        return checkout.packageFile(workload.packageName());
    }

    private static ProcessBuilder process(List<String> command, String optionsVariable, Workload workload) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("JAVA_HOME", Processes.JAVA_HOME);
        builder.environment().put(optionsVariable, String.join(" ", workload.javaOptions()));
        return builder;
    }

    private boolean hasScript(Workload workload) throws IOException {
        return Files.readString(packageOf(workload)).contains("<script ");
    }

    /** Where the plugin looks for them too. */
    private String scriptClasses() {
        return checkout.target("job/target/classes").toString();
    }
}
