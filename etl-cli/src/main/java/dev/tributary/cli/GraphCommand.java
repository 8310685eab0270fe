package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import org.apache.commons.cli.Option;

final class GraphCommand extends PackageCommand {
    private final Option report =
            syntax.option("report", "DIR", "Where to write the page. By default, " + Request.REPORT_FOLDER + ".");
    private final Option connect =
            syntax.flag("connect", "Asks servers for the columns that a package does not declare.");

    GraphCommand() {
        super("Draws packages as an HTML page, without running them.");
    }

    @Override
    Outcome execute(Request request, Arguments given, Log log) {
        return Engine.graph(
                request.paths(given.paths()).report(given.path(report)).connect(given.has(connect)), log);
    }
}
