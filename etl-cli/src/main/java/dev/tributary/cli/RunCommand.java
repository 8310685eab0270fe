package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.engine.Cancellation;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.engine.Request;
import dev.tributary.problem.StatusLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Validates packages, and then runs them in name order up to the first failure.")
final class RunCommand extends EngineCommand {
    @Parameters(paramLabel = "PATH", description = PACKAGES)
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description = "The memory budget, such as 256m. By default, half the heap.")
    @Nullable
    String memory;

    @Option(names = "--threads", paramLabel = "N", description = "By default, one for each processor.")
    @Nullable
    Integer threads;

    @Option(
            names = "--temp-dir",
            paramLabel = "DIR",
            description = "Where rows spill. By default, the system's temporary folder.")
    @Nullable
    Path tempDirectory;

    @Option(
            names = "--report",
            paramLabel = "DIR",
            description = "Writes index.html and run.json there, however the run ends.")
    @Nullable
    Path report;

    @Override
    Outcome execute(Request request, Log log) {
        request.paths(paths)
                .memory(memory)
                .threads(threads)
                .tempDirectory(tempDirectory)
                .report(report);
        return Cancellation.onShutdown(() -> Engine.run(request, StatusLine.ifOnTerminal(log)));
    }

    @Override
    public void refuse(Mistake mistake, Log log) {
        Request request = new Request(Path.of("")).report(report);
        Engine.inPlaceOfRun(request, new Outcome(Status.INVALID, mistake.messages()), log);
    }
}
