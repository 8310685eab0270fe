package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "graph", description = "Draws packages as an HTML page, without running them.")
final class GraphCommand extends EngineCommand {
    @Parameters(paramLabel = "PATH", description = PACKAGES)
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--report",
            paramLabel = "DIR",
            description = "Where to write the page. By default, " + Request.REPORT_FOLDER + ".")
    @Nullable
    Path report;

    @Option(names = "--connect", description = "Asks servers for the columns that a package does not declare.")
    boolean connect;

    @Override
    Outcome execute(Request request, Log log) {
        return Engine.graph(request.paths(paths).report(report).connect(connect), log);
    }
}
