package dev.tributary.maven;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.history.HistoryListing;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Lists past runs with their outcome, time and rows. */
@Mojo(name = "history", threadSafe = true)
public final class HistoryMojo extends StatefulMojo {
    /** How many of the latest to list. */
    @Parameter(property = "etl.runs", defaultValue = HistoryListing.USUAL_RUNS)
    private int runs;

    @Override
    Outcome execute(Request request, Log log) {
        return Engine.history(request, runs, log);
    }
}
