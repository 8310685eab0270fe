package dev.tributary.maven;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Cancellation;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.tools.preview.Preview;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Shows the first rows at a component. It runs only what feeds it, and writes nothing. */
@Mojo(name = "preview", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class PreviewMojo extends PackageMojo {
    /** A name such as orders, orders.error or load/orders, or a line number. */
    @Parameter(property = "etl.component")
    private @Nullable String component;

    /** How many rows to show. */
    @Parameter(property = "etl.rows", defaultValue = Preview.USUAL_ROWS)
    private int rows;

    @Override
    Outcome execute(Request request, Log log) {
        String name = component;
        if (name == null) {
            return new Outcome(Outcome.Status.INVALID, List.of("no component is named. Pass -Detl.component=NAME."));
        }
        return ProjectClasses.with(
                project,
                classes -> Cancellation.onShutdown(() -> Preview.show(request.classLoader(classes), name, rows, log)));
    }
}
