package dev.tributary.maven;

import dev.tributary.engine.Outcome;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.project.MavenProject;

/** The project's own classes and its dependencies, behind the plugin's. The goal must have Maven resolve those. */
final class ProjectClasses {
    private ProjectClasses() {}

    static Outcome with(MavenProject project, Function<ClassLoader, Outcome> work) {
        try (URLClassLoader loader = new URLClassLoader(urls(project), ProjectClasses.class.getClassLoader())) {
            return work.apply(loader);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static URL[] urls(MavenProject project) throws IOException {
        List<URL> urls = new ArrayList<>();
        urls.add(new File(project.getBuild().getOutputDirectory()).toURI().toURL());
        for (Artifact dependency : project.getArtifacts()) {
            if (dependency.getArtifactHandler().isAddedToClasspath()) {
                urls.add(dependency.getFile().toURI().toURL());
            }
        }
        return urls.toArray(URL[]::new);
    }
}
