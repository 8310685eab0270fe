package dev.tributary.maven;

import dev.tributary.engine.Request;
import java.io.File;
import org.apache.maven.plugins.annotations.Parameter;

/** The parameters of the goals that may end a run, and so have its report to write. */
@SuppressWarnings("NullAway.Init")
abstract class ReportingMojo extends StatefulMojo {
    /** Where index.html and run.json are written, however the run ends. */
    @Parameter(property = "etl.reportDirectory", defaultValue = GraphMojo.REPORT_DIRECTORY)
    private File reportDirectory;

    /** Whether a run writes its report. */
    @Parameter(property = "etl.report", defaultValue = "true")
    private boolean report;

    @Override
    Request withReport(Request request) {
        return request.report(report ? reportDirectory.toPath() : null);
    }
}
