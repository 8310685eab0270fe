package dev.tributary.bench.run;

import static java.util.Objects.requireNonNull;

import dev.tributary.bench.peer.Java;
import dev.tributary.bench.workload.Workload;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where things are in the checkout, whatever the working folder. */
public record Layout(Path module) {
    /** Works from the module's classes and from its jar. */
    public static Layout locate() {
        Path folder = Java.locationOf(Layout.class);
        while (!Files.exists(folder.resolve("pom.xml"))) {
            folder = requireNonNull(folder.getParent(), "The benchmark runs from its place in a checkout.");
        }
        return new Layout(folder);
    }

    public Path target() {
        return module.resolve("target");
    }

    public Path packages() {
        return module.resolve("src/etl");
    }

    public Path packageOf(Workload workload) {
        return packages().resolve(workload.packageName() + ".xml");
    }

    public Path commandLineJar() {
        return module.resolveSibling("etl-cli/target/etl.jar");
    }

    Path mavenProject() {
        return target().resolve("job");
    }

    Path scriptSources() {
        return module.resolve("src/scripts");
    }

    /** Where the plugin looks for them too. */
    Path scriptClasses() {
        return mavenProject().resolve("target/classes");
    }
}
