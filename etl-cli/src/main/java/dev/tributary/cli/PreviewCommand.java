package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Cancellation;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.tools.preview.Preview;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "preview",
        description = "Shows the first rows at a component. It runs only what feeds it, and writes nothing.")
@SuppressWarnings("NullAway.Init")
final class PreviewCommand extends EngineCommand {
    @Parameters(index = "0", paramLabel = "PATH", description = "A package, or a folder of them.")
    Path path;

    @Parameters(
            index = "1",
            paramLabel = "COMPONENT",
            description = "A name such as orders, orders.error or load/orders, or a line number.")
    String component;

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "How many rows to show. By default, " + Preview.USUAL_ROWS + ".")
    int rows = Integer.parseInt(Preview.USUAL_ROWS);

    @Override
    Outcome execute(Request request, Log log) {
        return Cancellation.onShutdown(() -> Preview.show(request.paths(List.of(path)), component, rows, log));
    }
}
