package dev.tributary.maven;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Libraries;
import java.net.MalformedURLException;
import java.util.List;
import java.util.Objects;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.jspecify.annotations.Nullable;

/**
 * Resolves a connector or a driver from the plugin repositories, and adds it as if it were among the plugin's
 * dependencies. So it is loaded once for a whole build, and an embedded database stays one database.
 */
record ResolvedLibraries(
        RepositorySystem resolver, RepositorySystemSession session, MavenProject project, PluginDescriptor plugin)
        implements Libraries {
    @Override
    public boolean fetch(String groupId, String artifactId, @Nullable String version) {
        String chosen = Objects.requireNonNullElse(version, plugin.getVersion());
        CollectRequest tree = new CollectRequest()
                .addDependency(new Dependency(new DefaultArtifact(groupId, artifactId, "jar", chosen), "runtime"))
                .setRepositories(project.getRemotePluginRepositories());
        try {
            List<ArtifactResult> jars = resolver.resolveDependencies(session, new DependencyRequest(tree, null))
                    .getArtifactResults();
            // The library itself comes last, so that a module building beside this one never sees it without what it
            // needs.
            for (int at = jars.size() - 1; at >= 0; at--) {
                plugin.getClassRealm()
                        .addURL(jars.get(at).getArtifact().getFile().toURI().toURL());
            }
            return true;
        } catch (DependencyResolutionException | MalformedURLException failure) {
            throw new Mistake("it needs " + groupId + ":" + artifactId + ":" + chosen + ", which Maven cannot resolve. "
                    + "Before building offline, run mvn etl:validate once online. "
                    + failure.getMessage());
        }
    }
}
