package dev.tributary.state.files;

import dev.tributary.diagnostic.Position;
import dev.tributary.spec.Internal;

/**
 * Ends the binding, in a run, of a source that takes its columns from files and has never had one. Its data flow has no
 * shape to write, and does nothing.
 */
@Internal
public final class NoColumnsYet extends RuntimeException {
    private final String warning;

    public NoColumnsYet(Position position, String source) {
        super(null, null, false, false);
        warning = position + " warning: " + source
                + " has had no file to take its columns from, so nothing is read or written here yet. Declare the columns to run without one.";
    }

    @Override
    public String getMessage() {
        return warning;
    }
}
