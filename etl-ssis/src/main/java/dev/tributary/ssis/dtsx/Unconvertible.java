package dev.tributary.ssis.dtsx;

/** Says why a task or a component cannot keep its behaviour, and what to do. */
public final class Unconvertible extends RuntimeException {
    public Unconvertible(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
