package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Cancellation;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.engine.Tests;
import java.util.List;
import org.apache.commons.cli.Option;

final class TestCommand extends EngineCommand {
    private final Option packages =
            syntax.option("packages", "DIR", "Where the packages are. By default, " + Request.PACKAGE_FOLDER + ".");
    private final Option reports =
            syntax.option("reports", "DIR", "Where the JUnit XML goes. By default, " + Tests.REPORT_FOLDER + ".");

    TestCommand() {
        super("Runs the tests of packages, cut off from real files, servers, mail and programs.");
        syntax.anyNumber("TEST", "A test, or a folder of them. By default, " + Tests.FOLDER + ".");
    }

    @Override
    Outcome execute(Request request, Arguments given, Log log) {
        request.paths(List.of(given.path(packages, Request.PACKAGE_FOLDER)));
        Tests.Choice choice = new Tests.Choice(given.paths(), List.of(), given.path(reports, Tests.REPORT_FOLDER));
        return Cancellation.onShutdown(() -> Tests.run(request, choice, log));
    }
}
