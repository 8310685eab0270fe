package dev.tributary.plan;

/** Stands between a connector and the world in a test or a preview. In an ordinary run it changes nothing. */
public interface Harness {
    /** Whether the harness has kept a message, such as a mail, which must then not be sent. */
    default boolean captures(Record message) {
        return false;
    }

    /** Whether what a query's procedure writes may be committed. */
    default boolean keepsChanges() {
        return true;
    }
}
