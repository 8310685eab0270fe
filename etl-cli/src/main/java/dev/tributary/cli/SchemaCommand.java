package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.tools.schema.PackageSchema;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "schema", description = "Prints the XSD with which an editor completes and explains packages.")
final class SchemaCommand extends EngineCommand {
    @Option(names = "--output", paramLabel = "FILE", description = "Saves it, instead of printing it.")
    @Nullable
    Path output;

    @Option(names = "--no-namespace", description = "Gives the schema for packages that have no xmlns.")
    boolean noNamespace;

    @Override
    Outcome execute(Request request, Log log) {
        return PackageSchema.write(request, !noNamespace, output, log::info, log);
    }
}
