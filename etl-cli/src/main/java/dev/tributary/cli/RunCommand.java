package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.StatusLine;
import dev.tributary.engine.Cancellation;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Validates packages, and then runs them in name order up to the first failure.")
final class RunCommand extends PackageCommand {
    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description = "The memory budget, such as 256m. By default, half the heap.")
    private @Nullable String memory;

    @Option(names = "--threads", paramLabel = "N", description = "By default, one for each processor.")
    private @Nullable Integer threads;

    @Option(
            names = "--temp-dir",
            paramLabel = "DIR",
            description = "Where rows spill. By default, the system's temporary folder.")
    private @Nullable Path tempDirectory;

    @Option(
            names = "--report",
            paramLabel = "DIR",
            description = "Writes index.html and run.json there, however the run ends.")
    private @Nullable Path report;

    @Override
    Outcome execute(Request request, Log log) {
        return Cancellation.onShutdown(() -> Engine.run(
                request.memory(memory)
                        .threads(threads)
                        .tempDirectory(tempDirectory)
                        .report(report),
                StatusLine.ifOnTerminal(log)));
    }
}
