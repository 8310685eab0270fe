package dev.tributary.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where things are in the checkout, whatever the working folder. */
public record Checkout(Path module) {
    /** The checkout that holds the benchmark's jar or classes. */
    public static Checkout locate() {
        Path folder = Processes.locationOf(Checkout.class);
        while (!Files.exists(folder.resolve("pom.xml"))) {
            folder = requireNonNull(folder.getParent(), "The benchmark runs from its place in a checkout.");
        }
        return new Checkout(folder);
    }

    public Path target(String name) {
        return module.resolve("target").resolve(name);
    }

    /** Something that another module has built. */
    public Path built(String otherModule, String name) {
        return module.resolveSibling(otherModule).resolve("target").resolve(name);
    }

    public Path packageFile(String name) {
        return module.resolve("src/etl").resolve(name + ".xml");
    }
}
