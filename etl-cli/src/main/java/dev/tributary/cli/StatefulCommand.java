package dev.tributary.cli;

import dev.tributary.engine.Request;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that use what is kept between runs. */
abstract class StatefulCommand extends EngineCommand {
    @Option(
            names = "--state",
            paramLabel = "DIR",
            description = "The folder of the history, and of state that is in no database. By default, "
                    + Request.STATE_FOLDER + ".")
    @Nullable
    Path stateDirectory;

    @Override
    Request request() {
        return super.request().stateDirectory(stateDirectory).keepHistory();
    }
}
