package dev.tributary.engine;

import dev.tributary.diagnostic.Secrets;
import dev.tributary.history.RunHistory;
import dev.tributary.outline.Outline;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Writes the report of one run. It is found as a service, so that the engine knows nothing of pages. */
public interface Reporter {
    /** Called first, so that what is slow to load can be made ready beside the run. */
    void prepare(Path folder);

    /** Replaces an earlier report by one that says only that a run has begun. */
    void markRunning(Path folder, Instant started);

    void add(String name, Outline outline, Secrets secrets);

    /** Adds the runs of the same packages, up to this one. */
    void add(RunHistory past);

    /** Replaces an earlier report in the folder, or else leaves that whole. Returns its page. */
    Path write(Path folder, String status, Instant started, Duration took, List<String> errors, Secrets secrets);
}
