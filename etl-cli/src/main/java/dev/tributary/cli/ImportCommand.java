package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.ssis.Importer;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Converts SSIS packages, and lists what is left to do in each.")
@SuppressWarnings("NullAway.Init")
final class ImportCommand implements Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A .dtsx file, an .ispac archive, or a folder of them.")
    List<Path> paths;

    @Option(names = "--to", required = true, paramLabel = "DIR", description = "The folder to write the packages to.")
    Path folder;

    @Option(names = "--overwrite", description = "Replaces files that exist and differ.")
    boolean overwrite;

    @Override
    public Status execute(Log log) {
        return Importer.run(paths, folder, overwrite, log);
    }
}
