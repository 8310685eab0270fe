package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.ssis.Importer;
import java.nio.file.Path;
import org.apache.commons.cli.Option;

final class ImportCommand extends Command {
    private final Option target = syntax.option("to", "DIR", "The folder to write the packages to. It is required.");
    private final Option overwrite = syntax.flag("overwrite", "Replaces files that exist and differ.");

    ImportCommand() {
        super("Converts SSIS packages, and lists what is left to do in each.");
        syntax.oneOrMore("PATH", "A .dtsx file, an .ispac archive, or a folder of them.");
    }

    @Override
    Status execute(Arguments given, Log log) {
        Path folder = given.path(target);
        if (folder == null) {
            throw new Mistake("--to is missing. Name the folder to write the packages to.");
        }
        return Importer.run(given.paths(), folder, given.has(overwrite), log);
    }
}
