package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.PackageSchema;
import dev.tributary.engine.Request;
import org.apache.commons.cli.Option;

final class SchemaCommand extends EngineCommand {
    private final Option output = syntax.option("output", "FILE", "Saves it, instead of printing it.");
    private final Option noNamespace = syntax.flag("no-namespace", "Gives the schema for packages that have no xmlns.");

    SchemaCommand() {
        super("Prints the XSD with which an editor completes and explains packages.");
    }

    @Override
    Outcome execute(Request request, Arguments given, Log log) {
        return PackageSchema.write(request, !given.has(noNamespace), given.path(output), log::info, log);
    }
}
