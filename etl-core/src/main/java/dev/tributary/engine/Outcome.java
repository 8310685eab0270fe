package dev.tributary.engine;

import java.util.List;

/** How a request ended. Every message has already gone to the log; {@code errors} repeats those that caused this. */
public record Outcome(Status status, List<String> errors) {
    public enum Status {
        DONE(0),
        /** The run failed. */
        FAILED(1),
        /** A package or the request is wrong, and nothing ran. */
        INVALID(2);

        private final int exitCode;

        Status(int exitCode) {
            this.exitCode = exitCode;
        }

        public int exitCode() {
            return exitCode;
        }
    }
}
