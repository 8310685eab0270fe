package dev.tributary.script;

/** Thrown by {@link RowScript#process} to reject its row, along with any rows that it has added for it. */
public final class RowError extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The message becomes {@code error_message}. */
    public RowError(String message) {
        super(message, null, false, false);
    }
}
