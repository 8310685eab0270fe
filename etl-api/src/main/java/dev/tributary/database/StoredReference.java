package dev.tributary.database;

import dev.tributary.data.Batch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A reference that the lookup reads itself, and can therefore ask for single keys. */
public interface StoredReference extends AutoCloseable {
    /** The next rows of the whole reference; null at its end. */
    @Nullable
    Batch next();

    /**
     * Hands over every row that has the key of one of these input rows, which have no padding, and perhaps others.
     *
     * @throws CannotNarrow if only reading the whole reference is sure to find them all
     */
    void fetch(Batch asking, Consumer<Batch> rows) throws CannotNarrow;

    /** May be called more than once. */
    @Override
    void close();

    /** Says why the whole reference must be read. */
    final class CannotNarrow extends Exception {
        public CannotNarrow(String reason) {
            super(reason, null, false, false);
        }
    }
}
