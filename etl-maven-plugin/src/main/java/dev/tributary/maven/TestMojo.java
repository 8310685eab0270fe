package dev.tributary.maven;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Cancellation;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.tools.test.Tests;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Runs the tests of the packages, cut off from real files, servers, mail and programs. */
@Mojo(
        name = "test",
        defaultPhase = LifecyclePhase.TEST,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
@SuppressWarnings("NullAway.Init")
public final class TestMojo extends PackageMojo {
    /** The folder that holds the tests. */
    @Parameter(property = "etl.testDirectory", defaultValue = Tests.FOLDER)
    private File testDirectory;

    /** The tests to run, or folders of them, by their names without ".xml". By default, all of them. */
    @Parameter(property = "etl.test")
    private List<String> tests = new ArrayList<>();

    /** Where the JUnit XML goes. */
    @Parameter(property = "etl.testReports", defaultValue = "${project.build.directory}/etl-test-reports")
    private File reportsDirectory;

    /** Skips the tests. */
    @Parameter(property = "skipTests", defaultValue = "false")
    private boolean skipTests;

    /** Skips them too. */
    @Parameter(property = "maven.test.skip", defaultValue = "false")
    private boolean skipAllTests;

    /** Lets the build go on after a test has failed. */
    @Parameter(property = "maven.test.failure.ignore", defaultValue = "false")
    private boolean testFailureIgnore;

    @Override
    public void execute() throws MojoFailureException {
        if (skipTests || skipAllTests) {
            getLog().info("Tests are skipped");
        } else if (!testDirectory.exists()
                && tests.isEmpty()
                && testDirectory.toPath().endsWith(Tests.FOLDER)) {
            getLog().info("Skipped, since this module has no " + Tests.FOLDER);
        } else {
            super.execute();
        }
    }

    @Override
    String failureHeading() {
        return "There are test failures";
    }

    @Override
    Outcome execute(Request request, Log log) {
        Tests.Choice choice = new Tests.Choice(List.of(testDirectory.toPath()), tests, reportsDirectory.toPath());
        Outcome outcome = ProjectClasses.with(
                project,
                classes -> Cancellation.onShutdown(() -> Tests.run(request.classLoader(classes), choice, log)));
        return testFailureIgnore && outcome.status() == Outcome.Status.FAILED
                ? new Outcome(Outcome.Status.DONE, List.of())
                : outcome;
    }
}
