package dev.tributary.state;

import dev.tributary.diagnostic.RunFailure;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;

/**
 * What one element remembers, within one transaction: a few named values, and any amount of data. Reading gives what
 * was last committed. Changes are stored if the transaction commits, together with its rows. Only the engine implements
 * this. It is for one thread at a time, and holds no secret.
 */
public interface State {
    /** The name of a value that is shown once the element is gone: a sentence on what is left to clear away elsewhere. */
    String CLEAN_UP = "clean-up";

    /** What {@code etl state} calls it, such as {@code orders} or {@code shop[customers]}. */
    String name();

    /** Its environment, package and name together, which no other state of its store has. */
    String id();

    /** False in a test or a preview, where nothing may be set up for later runs. */
    boolean isKept();

    /** Empty before the first run, and after a reset. */
    Map<String, String> values();

    /**
     * The data, checked against damage. An operator makes the first call while it is being made, since a database is
     * busy with rows after that. Later calls read a local copy from its start. The transaction closes the streams.
     */
    InputStream data();

    /** Replaces all the values, which take at most 4,000 characters together. */
    void put(Map<String, String> values);

    /** A stream for data to take the place of the old. The transaction closes it. */
    OutputStream replaceData();

    /** A stream for data to follow the old, at a cost that does not grow with that. The transaction closes it. */
    OutputStream appendData();

    /** Forgets the values and the data, so that the next run begins as a first one, whatever its targets hold. */
    void clear();

    /** For a message: the whole command that resets this state, in quotes. */
    String resetCommand();

    /** The same for the command that sets it to a value, or to a placeholder such as {@code VALUE}. */
    String setCommand(String value);

    /** What to throw if the values or the data make no sense. {@code why} reads like "its value is not a date". */
    RunFailure damaged(String why);
}
