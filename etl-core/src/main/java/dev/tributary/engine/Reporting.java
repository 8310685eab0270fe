package dev.tributary.engine;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import dev.tributary.engine.Outcome.Status;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Writes the report of one request, once that has ended in whatever way. */
final class Reporting {
    private final Request request;
    private final Path folder;
    private final Log log;
    private final @Nullable Reporter reporter;
    private final Instant started = Instant.now();
    private Secrets secrets = new Secrets();
    private @Nullable Execution packages;

    Reporting(Request request, Path given, Log log) {
        this.request = request;
        folder = request.baseDirectory.resolve(given);
        this.log = log;
        reporter = ServiceLoader.load(Reporter.class, Reporter.class.getClassLoader())
                .findFirst()
                .orElse(null);
        if (reporter != null) {
            reporter.prepare(folder);
        }
    }

    /** A kill leaves no time to write a report, and the one before must not speak for this run. */
    void beforeRun() {
        try {
            if (reporter != null) {
                reporter.markRunning(folder, started);
            }
        } catch (RunFailure toldAfterwards) {
            // What keeps this from being written does the same to the report itself.
        }
    }

    /** Until this is called the report has only errors, since invalid packages cannot be drawn. */
    void follow(Execution valid, Secrets itsSecrets) {
        packages = valid;
        secrets = itsSecrets;
    }

    /** The outcome stands, whatever becomes of the report. */
    Outcome afterRun(Outcome outcome) {
        String trouble = write(Wording.wordOf(outcome.status()), outcome);
        if (trouble != null) {
            log.warning(trouble);
        }
        return outcome;
    }

    /** Here the report is the work, so a failure to write it is the outcome. */
    Outcome afterDrawing(Outcome outcome) {
        String trouble = outcome.status() == Status.DONE ? write("not-run", outcome) : null;
        if (trouble == null) {
            return outcome;
        }
        log.error(trouble);
        return new Outcome(Status.FAILED, List.of(trouble));
    }

    private @Nullable String write(String status, Outcome outcome) {
        if (reporter == null) {
            return "The report was not written: that takes dev.tributary:etl-tools. Add it to the dependencies.";
        }
        Duration took = Duration.between(started, Instant.now());
        // A cancelled run has a report too, and an interrupted thread cannot write files.
        boolean wasCancelled = Thread.interrupted();
        try {
            if (packages != null) {
                packages.forEachPackage((name, outline) -> reporter.add(name, outline, secrets));
            }
            if (request.keepsHistory && EnvFiles.faultOfName(request.env) == null) {
                reporter.add(request.history());
            }
            Path page = reporter.write(folder, status, started, took, outcome.errors(), secrets);
            log.info(secrets.hide("Report: " + page));
            return null;
        } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
            String why = failure instanceof RunFailure ? failure.getMessage() : failure.toString();
            return secrets.hide("The report was not written: " + why);
        } finally {
            if (wasCancelled) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
