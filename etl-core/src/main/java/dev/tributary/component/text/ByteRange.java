package dev.tributary.component.text;

import java.io.Serializable;

/** Whole rows of a file, from a byte that is on {@code line}. */
record ByteRange(long from, long to, long line) implements Serializable {
    static final long END_OF_FILE = Long.MAX_VALUE;
}
