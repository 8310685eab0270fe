package dev.tributary.maven;

import dev.tributary.engine.Request;
import java.io.File;
import org.apache.maven.plugins.annotations.Parameter;

/** The parameters of the goals that use what is kept between runs. */
abstract class StatefulMojo extends PackageMojo {
    /** The folder of the history, and of state that is in no database. */
    @SuppressWarnings("NullAway.Init")
    @Parameter(property = "etl.stateDirectory", defaultValue = Request.STATE_FOLDER)
    private File stateDirectory;

    @Override
    Request request() {
        return super.request().stateDirectory(stateDirectory.toPath()).keepHistory();
    }
}
