package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "validate", description = "Checks packages, and reports all their problems at once.")
final class ValidateCommand extends PackageCommand {
    @Option(
            names = "--connect",
            description = "Also tests each connection, and compares declared columns with the real ones.")
    private boolean connect;

    @Override
    Outcome execute(Request request, Log log) {
        return Engine.validate(request.connect(connect), log);
    }
}
