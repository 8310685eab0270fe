package dev.tributary.maven;

import dev.tributary.diagnostic.Log;

/** Errors are left to the build's failure, which prints them once. */
record MavenLog(org.apache.maven.plugin.logging.Log log) implements Log {
    @Override
    public void info(String line) {
        log.info(line);
    }

    @Override
    public void warning(String line) {
        log.warn(line);
    }

    @Override
    public void error(String line) {
        log.debug(line);
    }
}
