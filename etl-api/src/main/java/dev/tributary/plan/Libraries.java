package dev.tributary.plan;

import org.jspecify.annotations.Nullable;

/** Adds a connector or a driver to a run's class loader, once a package turns out to need it. Safe for any thread. */
public interface Libraries {
    /** For a class path that is fixed, as the command line's is. */
    Libraries NONE = (groupId, artifactId, version) -> false;

    /**
     * Returns whether the library and its dependencies are now on the class path. A null version is Tributary's own.
     *
     * @throws dev.tributary.diagnostic.Mistake if it was asked for and could not be had
     */
    boolean fetch(String groupId, String artifactId, @Nullable String version);
}
