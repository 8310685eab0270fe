package dev.tributary.state;

import dev.tributary.diagnostic.RunFailure;
import java.io.Serializable;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where state is kept, as one transaction sees it: with its own changes, which take effect when it commits. An entry is
 * a head and any number of parts, each one line of ASCII that only the engine reads. Reading creates nothing, and a store
 * that does not exist yet is empty. A failure is a {@link RunFailure}. For one thread at a time.
 */
public interface StateStore {
    /** The most characters in a head or a part. */
    int LONGEST_LINE = 1 << 16;

    /** The most characters in each field of a key. */
    int LONGEST_NAME = 140;

    /** Each field is printable ASCII with no space, and is not empty. Letter case counts. */
    record Key(String environment, String packageName, String name) implements Serializable {}

    /** For a message, such as {@code table tributary_state of warehouse}. */
    String describe(Key key);

    /** Called first by whoever may {@link #write}, so that a store which cannot be made fails before any row moves. */
    default void prepareToWrite() {}

    /** The same for a caller that can do without it: false, with the transaction unharmed, if it cannot be written. */
    default boolean mayWrite() {
        return true;
    }

    /** The head of every entry of an environment. */
    Map<Key, String> heads(String environment);

    @Nullable
    String head(Key key);

    /** Gives the parts in order, without holding them all. */
    void readParts(Key key, Consumer<String> reader);

    /**
     * Stores an entry. In a data flow it is called after the last row.
     *
     * @param expected the head that was read, or null if there was none; if another run has changed it, this fails
     * @param keptParts how many of the old parts stay ahead of the new ones: all of them, or 0
     */
    void write(Key key, @Nullable String expected, String head, int keptParts, Iterator<String> parts);

    /** Removes an entry, if it is there. */
    void delete(Key key);
}
