package dev.tributary.cli;

import dev.tributary.ssis.Importer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@SuppressWarnings("NullAway.Init")
@Command(name = "import", description = "Converts SSIS packages, and lists what is left to do in each.")
final class ImportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "A .dtsx file, an .ispac archive, or a folder of them.")
    private List<Path> paths;

    @Option(names = "--to", paramLabel = "DIR", required = true, description = "The folder to write the packages to.")
    private Path target;

    @Option(names = "--overwrite", description = "Replaces files that exist and differ.")
    private boolean overwrite;

    @Override
    public Integer call() {
        ConsoleLog log =
                new ConsoleLog(spec.commandLine().getOut(), spec.commandLine().getErr());
        return Importer.run(paths, target, overwrite, log).exitCode();
    }
}
