package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Outcome.Status;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Prints the script with which Bash and Zsh complete commands and options.")
final class CompletionCommand implements Subcommand {
    @Override
    public Status execute(Log log) {
        log.info(AutoComplete.bash("etl", Etl.parser(List.of(), Extras.NONE)));
        return Status.DONE;
    }
}
