package dev.tributary.engine;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import dev.tributary.engine.Execution.Verdict;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.history.HistoryListing;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Validates and runs packages. It keeps no state, so any number of requests may run at once. */
public final class Engine {
    private Engine() {}

    /** Checks every selected package, and logs all the problems. */
    public static Outcome validate(Request request, Log log) {
        return validate(request, null, log);
    }

    /**
     * The same, as a step towards a {@link #run}. Errors in data are left to that, since it has handlers to tell. Any
     * other ends it before it begins, and so goes into its report, its history and its projects' handlers.
     */
    public static Outcome validateBeforeRun(Request request, Log log) {
        RunEvents events = new RunEvents(request);
        Outcome outcome = events.end(validate(request, events, log));
        return outcome.status() == Status.DONE ? outcome : inPlaceOfRun(request, outcome, log);
    }

    /** {@code run} is null unless one follows. */
    private static Outcome validate(Request request, @Nullable RunEvents run, Log log) {
        boolean runFollows = run != null;
        return Job.open(request, false, log, job -> {
            Execution packages = new Execution(job);
            Verdict verdict = packages.validate(runFollows);
            if (verdict == Verdict.VALID) {
                int count = packages.packageCount();
                job.session().log().info(Wording.count(count, "package") + (count == 1 ? " is" : " are") + " valid");
            }
            if (run != null && verdict == Verdict.PACKAGE_AT_FAULT) {
                run.start(job);
                InvalidPackages.tell(job, run);
            }
            return verdict == Verdict.VALID || (runFollows && verdict == Verdict.DATA_AT_FAULT)
                    ? Status.DONE
                    : Status.INVALID;
        });
    }

    /** Reports a run that was refused before it began, so that the report of an earlier one does not speak for it. */
    public static Outcome inPlaceOfRun(Request request, Outcome refusal, Log log) {
        return request.report == null ? refusal : new Reporting(request, request.report, log).afterRun(refusal);
    }

    /** Validates, and then runs the packages in order up to the first failure. Interrupting the thread cancels it. */
    public static Outcome run(Request request, Log log) {
        if (request.report == null) {
            return run(request, log, (packages, secrets) -> {});
        }
        Reporting reporting = new Reporting(request, request.report, log);
        reporting.beforeRun();
        return reporting.afterRun(run(request, log, reporting::follow));
    }

    private static Outcome run(Request request, Log log, BiConsumer<Execution, Secrets> follower) {
        RunEvents events = new RunEvents(request);
        return events.end(Job.open(request, true, log, job -> {
            events.start(job);
            Execution packages = new Execution(job);
            Verdict verdict = packages.validate(false);
            if (verdict == Verdict.PACKAGE_AT_FAULT) {
                InvalidPackages.tell(job, events);
                return Status.INVALID;
            }
            events.follow(packages);
            follower.accept(packages, job.session().secrets());
            if (verdict == Verdict.DATA_AT_FAULT) {
                // Invalid promises that nothing ran.
                return packages.refuse() ? Status.FAILED : Status.INVALID;
            }
            packages.run();
            return Status.DONE;
        }));
    }

    /** Lists the latest runs of the request's packages, or of any if it names none. The packages need not exist. */
    public static Outcome history(Request request, int runs, Log log) {
        String wrong = runs < 1
                ? "the history cannot list " + runs + " runs. Ask for 1 or more."
                : EnvFiles.faultOfName(request.env);
        if (wrong != null) {
            log.error(wrong);
            return new Outcome(Status.INVALID, List.of(wrong));
        }
        HistoryListing.show(request.history(), file -> PackageFinder.asksFor(request, file), runs, log);
        return new Outcome(Status.DONE, List.of());
    }

    /** Validates, and then draws the packages without running them. */
    public static Outcome graph(Request request, Log log) {
        Path folder = Objects.requireNonNullElse(request.report, Path.of(Request.REPORT_FOLDER));
        Reporting reporting = new Reporting(request, folder, log);
        return reporting.afterDrawing(Job.open(request, false, log, job -> {
            Execution packages = new Execution(job);
            if (packages.validate(false) != Verdict.VALID) {
                return Status.INVALID;
            }
            reporting.follow(packages, job.session().secrets());
            return Status.DONE;
        }));
    }
}
