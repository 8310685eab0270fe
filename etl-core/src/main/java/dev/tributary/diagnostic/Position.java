package dev.tributary.diagnostic;

/** A place in a package or a data file. Lines and columns count from 1; line 0 means the file as a whole. */
public record Position(String file, long line, long column) {
    public static Position of(String file) {
        return new Position(file, 0, 0);
    }

    @Override
    public String toString() {
        return line == 0 ? file + ":" : file + ":[" + line + "," + column + "]";
    }
}
