package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Cancellation;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.tools.test.Tests;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "test",
        description = "Runs the tests of packages, cut off from real files, servers, mail and programs.")
final class TestCommand extends EngineCommand {
    @Parameters(paramLabel = "TEST", description = "A test, or a folder of them. By default, " + Tests.FOLDER + ".")
    List<Path> tests = new ArrayList<>();

    @Option(
            names = "--packages",
            paramLabel = "DIR",
            description = "Where the packages are. By default, " + Request.PACKAGE_FOLDER + ".")
    Path packages = Path.of(Request.PACKAGE_FOLDER);

    @Option(
            names = "--reports",
            paramLabel = "DIR",
            description = "Where the JUnit XML goes. By default, " + Tests.REPORT_FOLDER + ".")
    Path reports = Path.of(Tests.REPORT_FOLDER);

    @Override
    Outcome execute(Request request, Log log) {
        Tests.Choice choice = new Tests.Choice(tests, List.of(), reports);
        return Cancellation.onShutdown(() -> Tests.run(request.paths(List.of(packages)), choice, log));
    }
}
