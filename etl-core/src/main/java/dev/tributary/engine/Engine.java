package dev.tributary.engine;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Problems;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.runtime.Session;
import dev.tributary.task.TaskFailure;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** Validates and runs packages. It keeps no state, so any number of requests may run at once. */
public final class Engine {
    private Engine() {}

    /** Checks every selected package, and logs all the problems. */
    public static Outcome validate(Request request, Log log) {
        return execute(
                request,
                false,
                log,
                (job, session) -> session.log()
                        .info(Wording.count(job.packageCount(), "package") + (job.packageCount() == 1 ? " is" : " are")
                                + " valid"));
    }

    /** Validates, and then runs the packages in order up to the first failure. Interrupting the thread cancels it. */
    public static Outcome run(Request request, Log log) {
        Path folder = request.report;
        if (folder == null) {
            return execute(request, true, log, (job, session) -> job.run());
        }
        Reporting reporting = new Reporting(request.baseDirectory.resolve(folder), log);
        return reporting.afterRun(execute(request, true, log, (job, session) -> {
            reporting.follow(job, session.secrets());
            job.run();
        }));
    }

    /** Validates, and then draws the packages without running them. */
    public static Outcome graph(Request request, Log log) {
        Path folder = Objects.requireNonNullElse(request.report, Path.of(Request.REPORT_FOLDER));
        Reporting reporting = new Reporting(request.baseDirectory.resolve(folder), log);
        return reporting.afterDrawing(
                execute(request, false, log, (job, session) -> reporting.follow(job, session.secrets())));
    }

    private static Outcome execute(Request request, boolean run, Log log, BiConsumer<Job, Session> ifValid) {
        return inSession(request, log, (session, problems) -> {
            Job job = new Job(request, run, session, problems);
            if (!job.validate()) {
                return Status.INVALID;
            }
            ifValid.accept(job, session);
            return Status.DONE;
        });
    }

    /** Gives the work a session whose log hides secrets, and turns whatever it throws into a message. */
    static Outcome inSession(Request request, Log target, BiFunction<Session, Problems, Status> work) {
        Secrets secrets = new Secrets();
        ErrorKeeper kept = new ErrorKeeper(target, new CopyOnWriteArrayList<>());
        Log log = kept.mapping(secrets::hide);
        Problems problems = new Problems();
        try (Session session = new Session(RunLimits.of(request, problems), log, secrets, request.classLoader)) {
            return new Outcome(work.apply(session, problems), kept.errors());
        } catch (RunFailure | TaskFailure failure) {
            if (!(failure instanceof TaskFailure task && task.isContinued())) {
                // A final failure says what had been committed, which matters after Ctrl-C too.
                RunFailure cause = failure instanceof TaskFailure task ? task.failure() : (RunFailure) failure;
                log.error(
                        Thread.currentThread().isInterrupted() && cause.canBeTriedAgain()
                                ? "The run was cancelled."
                                : String.valueOf(failure.getMessage()));
            }
        } catch (OutOfMemoryError full) {
            log.error(RunFailure.heapIsFull().reason());
        } catch (StackOverflowError deep) {
            log.error(
                    "the packages nest too deeply for the Java stack. Flatten their containers and calls, or raise -Xss.");
        } catch (RuntimeException | AssertionError | LinkageError bug) {
            // Not thrown on, since its message may hold a secret.
            StringWriter trace = new StringWriter();
            bug.printStackTrace(new PrintWriter(trace));
            log.error("This is a bug in Tributary or in an extension. Please report it: " + trace);
        }
        return new Outcome(Status.FAILED, kept.errors());
    }
}
