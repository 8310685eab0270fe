package dev.tributary.bench;

/** A failure that its message explains in full: a bad option, a process that failed, or outputs that differ. */
public final class BenchmarkException extends RuntimeException {
    public BenchmarkException(String message) {
        super(message);
    }

    public BenchmarkException(String message, Throwable cause) {
        super(message, cause);
    }
}
