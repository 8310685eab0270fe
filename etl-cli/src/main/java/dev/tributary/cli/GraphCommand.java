package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "graph", description = "Draws packages as an HTML page, without running them.")
final class GraphCommand extends PackageCommand {
    @Option(
            names = "--report",
            paramLabel = "DIR",
            description = "Where to write the page. By default, " + Request.REPORT_FOLDER + ".")
    private @Nullable Path report;

    @Option(names = "--connect", description = "Asks servers for the columns that a package does not declare.")
    private boolean connect;

    @Override
    Outcome execute(Request request, Log log) {
        return Engine.graph(request.report(report).connect(connect), log);
    }
}
