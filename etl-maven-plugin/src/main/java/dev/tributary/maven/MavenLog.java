package dev.tributary.maven;

import dev.tributary.diagnostic.Log;

/** The build's log as one of ours. */
final class MavenLog {
    private MavenLog() {}

    /** Errors are left to the build's failure, which prints them once. */
    static Log of(org.apache.maven.plugin.logging.Log build) {
        return Log.of(build::info, build::warn, build::debug, line -> false);
    }
}
