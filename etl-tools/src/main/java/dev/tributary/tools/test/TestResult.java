package dev.tributary.tools.test;

import java.time.Duration;
import java.util.List;

/**
 * How one test ended. No secret is in it.
 *
 * @param reasons why it did not pass
 * @param log what the package printed
 */
public record TestResult(
        String name, String file, Ending ending, Duration took, List<String> reasons, List<String> log) {
    public enum Ending {
        PASSED,
        /** The package did not do what was expected. */
        FAILED,
        /** The test or its package is wrong, so nothing can be said. */
        INVALID
    }
}
