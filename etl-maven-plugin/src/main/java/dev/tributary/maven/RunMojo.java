package dev.tributary.maven;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Cancellation;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.engine.Request.Unfinished;
import dev.tributary.history.JsonLog;
import dev.tributary.problem.StatusLine;
import java.io.File;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Validates the packages, and then runs them in name order up to the first failure. */
@Mojo(
        name = "run",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class RunMojo extends ReportingMojo {
    /** Goes on from the task and the pass at which the last run failed. */
    @Parameter(property = "etl.resume", defaultValue = "false")
    private boolean resume;

    /** Forgets an unfinished run, and starts anew. */
    @Parameter(property = "etl.restart", defaultValue = "false")
    private boolean restart;

    /** The memory budget, such as 256m. By default, half of Maven's free heap. */
    @Parameter(property = "etl.memory")
    private @Nullable String memory;

    /** The number of threads. By default, one for each processor. */
    @Parameter(property = "etl.threads")
    private @Nullable Integer threads;

    /** Where rows spill when the memory budget is short. By default, the system's temporary folder. */
    @Parameter(property = "etl.tempDir")
    private @Nullable File tempDir;

    @Override
    boolean needsValues() {
        return true;
    }

    @Override
    @Nullable
    String wrongOption() {
        return resume && restart
                ? "etl.resume goes on from an unfinished run, and etl.restart forgets it. Choose one."
                : super.wrongOption();
    }

    @Override
    Outcome execute(Request request, Log log) {
        request.unfinished(resume ? Unfinished.RESUME : restart ? Unfinished.RESTART : Unfinished.DECIDE);
        request.memory(memory).threads(threads).tempDirectory(tempDir == null ? null : tempDir.toPath());
        // Modules that build side by side would write over each other's bars.
        boolean isWatched =
                session.getRequest().isInteractiveMode() && !session.isParallel() && !(log instanceof JsonLog);
        Log shown = isWatched ? StatusLine.ifOnTerminal(log) : log;
        return ProjectClasses.with(
                project, classes -> Cancellation.onShutdown(() -> Engine.run(request.classLoader(classes), shown)));
    }
}
