package dev.tributary.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** A command whose arguments are packages. */
abstract class PackageCommand extends EngineCommand {
    @Parameters(paramLabel = "PATH", description = "A package, or a folder of them. By default, src/etl.")
    private List<Path> paths = new ArrayList<>();

    @Override
    final List<Path> paths() {
        return paths;
    }
}
