package dev.tributary.maven;

import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.ssis.Importer;
import java.io.File;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Converts SSIS packages, and lists what is left to do in each. */
@SuppressWarnings("NullAway.Init")
@Mojo(name = "import", requiresProject = false, aggregator = true, threadSafe = true)
public final class ImportMojo extends AbstractMojo {
    /** The .dtsx files, .ispac archives or folders of them, with commas between. */
    @Parameter(property = "etl.from", defaultValue = "src/ssis")
    private List<File> from;

    /** The folder to write the packages to. */
    @Parameter(property = "etl.to", defaultValue = Request.PACKAGE_FOLDER)
    private File to;

    /** Replaces files that exist and differ. */
    @Parameter(property = "etl.overwrite", defaultValue = "false")
    private boolean overwrite;

    @Override
    public void execute() throws MojoFailureException {
        if (Importer.run(from.stream().map(File::toPath).toList(), to.toPath(), overwrite, MavenLog.of(getLog()))
                != Outcome.Status.DONE) {
            throw new MojoFailureException("Not every file was imported. The errors above say why.");
        }
    }
}
