package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Cancellation;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Preview;
import dev.tributary.engine.Request;
import java.util.List;
import java.util.Objects;
import org.apache.commons.cli.Option;

final class PreviewCommand extends EngineCommand {
    private final Option rows =
            syntax.option("rows", "N", "How many rows to show. By default, " + Preview.USUAL_ROWS + ".");

    PreviewCommand() {
        super("Shows the first rows at a component. It runs only what feeds it, and writes nothing.");
        syntax.one("PATH", "A package, or a folder of them.");
        syntax.one("COMPONENT", "A name such as orders, orders.error or load/orders, or a line number.");
    }

    @Override
    Outcome execute(Request request, Arguments given, Log log) {
        int count = Objects.requireNonNullElse(given.number(rows), Integer.valueOf(Preview.USUAL_ROWS));
        request.paths(List.of(Arguments.pathOf(given.operands().get(0))));
        return Cancellation.onShutdown(
                () -> Preview.show(request, given.operands().get(1), count, log));
    }
}
