package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import org.apache.commons.cli.Option;

final class ValidateCommand extends PackageCommand {
    private final Option connect =
            syntax.flag("connect", "Also tests each connection, and compares declared columns with the real ones.");

    ValidateCommand() {
        super("Checks packages, and reports all their problems at once.");
    }

    @Override
    Outcome execute(Request request, Arguments given, Log log) {
        return Engine.validate(request.paths(given.paths()).connect(given.has(connect)), log);
    }
}
