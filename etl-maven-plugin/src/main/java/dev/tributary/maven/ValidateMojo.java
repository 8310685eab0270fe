package dev.tributary.maven;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.plan.script.UnbuiltClasses;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Checks every package, and reports all problems at once. It needs no data and touches no server. */
@Mojo(name = "validate", defaultPhase = LifecyclePhase.VALIDATE, threadSafe = true)
public final class ValidateMojo extends PackageMojo {
    /** Also tests each connection, and compares declared columns with the real ones. */
    @Parameter(property = "etl.connect", defaultValue = "false")
    private boolean connect;

    @Override
    Outcome execute(Request request, Log log) {
        // Whatever is in target/classes at this phase is from an earlier build, so it proves nothing.
        request.classLoader(new UnbuiltClasses(getClass().getClassLoader()));
        return Engine.validate(request.connect(connect), log);
    }
}
