package dev.tributary.maven;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.engine.StateRequest;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Shows what packages remember between runs, or changes it for a backfill. */
@Mojo(name = "state", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class StateMojo extends StatefulMojo {
    /** The name of an element that is to begin again, whatever its targets hold. */
    @Parameter(property = "etl.reset")
    private @Nullable String reset;

    /** NAME=VALUE, which says where an element goes on. */
    @Parameter(property = "etl.set")
    private @Nullable String set;

    /** OLD=NEW, which hands on the state of an element or a package that was renamed. */
    @Parameter(property = "etl.rename")
    private @Nullable String rename;

    @Override
    Outcome execute(Request request, Log log) {
        StateRequest state = new StateRequest(listOf(rename), listOf(reset), listOf(set));
        return ProjectClasses.with(project, classes -> state.execute(request.classLoader(classes), log));
    }

    private static List<String> listOf(@Nullable String value) {
        return Stream.ofNullable(value).toList();
    }
}
