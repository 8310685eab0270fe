package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "validate", description = "Checks packages, and reports all their problems at once.")
final class ValidateCommand extends EngineCommand {
    @Parameters(paramLabel = "PATH", description = PACKAGES)
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--connect",
            description = "Also tests each connection, and compares declared columns with the real ones.")
    boolean connect;

    @Override
    Outcome execute(Request request, Log log) {
        return Engine.validate(request.paths(paths).connect(connect), log);
    }
}
