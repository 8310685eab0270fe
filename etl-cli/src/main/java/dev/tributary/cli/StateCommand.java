package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Cancellation;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.engine.StateRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "state", description = "Shows what packages remember between runs, or changes it for a backfill.")
final class StateCommand extends StatefulCommand {
    @Parameters(paramLabel = "PATH", description = PACKAGES)
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--reset",
            paramLabel = "NAME",
            description = "Has an element begin again, whatever its targets hold.")
    List<String> resets = new ArrayList<>();

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Says where an element goes on.")
    List<String> sets = new ArrayList<>();

    @Option(
            names = "--rename",
            paramLabel = "OLD=NEW",
            description = "Hands on the state of an element or a package that was renamed.")
    List<String> renames = new ArrayList<>();

    @Override
    Outcome execute(Request request, Log log) {
        return Cancellation.onShutdown(
                () -> new StateRequest(renames, resets, sets).execute(request.paths(paths), log));
    }
}
