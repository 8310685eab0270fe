package dev.tributary.history;

import dev.tributary.outline.RowTotals;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run in the history. One that is running or was killed has no figures.
 *
 * @param outcome {@value #RUNNING}, {@value #KILLED}, or how it ended
 * @param packages their paths from the base folder
 * @param resumes the id of the run that it went on from
 * @param failedAt the place of the task that failed first
 */
public record PastRun(
        String id,
        Instant started,
        String outcome,
        List<String> packages,
        @Nullable String resumes,
        @Nullable Duration took,
        @Nullable RowTotals rows,
        @Nullable String failedAt) {
    public static final String DONE = "done";
    static final String RUNNING = "running";
    static final String KILLED = "killed";
}
