package dev.tributary.maven;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.tools.schema.PackageSchema;
import java.io.File;
import java.util.function.Consumer;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Prints the XSD with which an editor completes and explains packages, with the elements of this project's extensions. */
@Mojo(
        name = "schema",
        aggregator = true,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class SchemaMojo extends PackageMojo {
    /** Saves it in this file, instead of printing it. */
    @Parameter(property = "etl.output")
    private @Nullable File output;

    /** Gives the schema for packages that have no xmlns. */
    @Parameter(property = "etl.noNamespace", defaultValue = "false")
    private boolean noNamespace;

    @Override
    boolean needsPackages() {
        return false;
    }

    @Override
    Outcome execute(Request request, Log log) {
        // Not the build's log, which would put [INFO] before it and be silent under -q.
        Consumer<String> printer = System.out::println;
        return ProjectClasses.with(
                project,
                classes -> PackageSchema.write(
                        request.classLoader(classes),
                        !noNamespace,
                        output == null ? null : output.toPath(),
                        printer,
                        log));
    }
}
