package dev.tributary.maven;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Libraries;
import java.net.MalformedURLException;
import java.util.Optional;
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
        String chosen = version == null
                ? plugin.getVersion()
                : declaredVersion(groupId, artifactId).orElse(version);
        CollectRequest tree = new CollectRequest()
                .addDependency(new Dependency(new DefaultArtifact(groupId, artifactId, "jar", chosen), "runtime"))
                .setRepositories(project.getRemotePluginRepositories());
        try {
            for (ArtifactResult jar : resolver.resolveDependencies(session, new DependencyRequest(tree, null))
                    .getArtifactResults()) {
                plugin.getClassRealm()
                        .addURL(jar.getArtifact().getFile().toURI().toURL());
            }
            return true;
        } catch (DependencyResolutionException | MalformedURLException failure) {
            throw new Mistake("it needs " + groupId + ":" + artifactId + ":" + chosen + ", which Maven cannot resolve. "
                    + "Build once online, or list it in the plugin's <dependencies> for dependency:go-offline. "
                    + failure.getMessage());
        }
    }

    /** A project that depends on a driver itself has chosen its version. */
    private Optional<String> declaredVersion(String groupId, String artifactId) {
        return project.getDependencies().stream()
                .filter(own ->
                        own.getGroupId().equals(groupId) && own.getArtifactId().equals(artifactId))
                .map(own -> own.getVersion())
                .findFirst();
    }
}
