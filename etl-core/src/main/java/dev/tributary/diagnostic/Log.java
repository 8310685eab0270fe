package dev.tributary.diagnostic;

/** Where a run's messages go, one line at a time. */
public interface Log {
    void info(String line);

    void warning(String line);

    void error(String line);
}
