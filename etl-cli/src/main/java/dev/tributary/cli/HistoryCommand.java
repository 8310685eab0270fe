package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.history.HistoryListing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "Lists past runs with their outcome, time and rows.")
final class HistoryCommand extends StatefulCommand {
    @Parameters(paramLabel = "PATH", description = "Only the runs of this package, or of those in this folder.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "How many of the latest to list. By default, " + HistoryListing.USUAL_RUNS + ".")
    int runs = Integer.parseInt(HistoryListing.USUAL_RUNS);

    @Override
    Outcome execute(Request request, Log log) {
        return Engine.history(request.paths(paths), runs, log);
    }
}
