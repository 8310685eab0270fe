package dev.tributary.diagnostic;

import java.io.Serializable;

/**
 * A place in a package or a data file. Lines and columns count from 1; line 0 means the file as a whole.
 *
 * @param within the place in the file's own terms, such as a sheet and a cell, or nothing
 */
public record Position(String file, long line, long column, String within) implements Serializable {
    public Position(String file, long line, long column) {
        this(file, line, column, "");
    }

    public static Position of(String file) {
        return new Position(file, 0, 0);
    }

    /** The place as part of a sentence, rather than before one. */
    public String inSentence() {
        return toString().replaceFirst(":$", "");
    }

    @Override
    public String toString() {
        String place = line == 0 ? file + ":" : file + ":[" + line + "," + column + "]";
        return within.isEmpty() ? place : place + " " + within + ":";
    }
}
