package dev.tributary.bench.run;

import dev.tributary.bench.peer.Java;
import java.nio.file.Path;

/** Where things are in the checkout, whatever the working folder. */
public record Layout(Path module) {
    /** Works from {@code target/classes} and from {@code target/etl-bench.jar}. */
    public static Layout locate() {
        return new Layout(Java.locationOf(Layout.class).resolve("../..").normalize());
    }

    public Path target() {
        return module.resolve("target");
    }

    public Path packages() {
        return module.resolve("src/etl");
    }

    public Path commandLineJar() {
        return module.resolveSibling("etl-cli/target/etl.jar");
    }
}
