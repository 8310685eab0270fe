package dev.tributary.data.text;

import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;

/** Reads the usual spelling of a type straight from bytes. Whatever it declines goes to the type's {@link Syntax}. */
abstract class Scanner {
    static final Scanner NONE = new Scanner() {
        @Override
        Spelling append(byte[] text, int from, int to, VectorBuilder out) {
            return Spelling.UNKNOWN;
        }
    };

    /** What a scanner makes of a value's text. */
    enum Spelling {
        /** Not read. */
        UNKNOWN,
        OTHER,
        /** Just as {@link TextFormatter} writes the value. */
        OURS;

        static Spelling oursIf(boolean isOurs) {
            return isOurs ? OURS : OTHER;
        }
    }

    /** Appends the value of the non-empty text, unless its spelling is unknown. */
    abstract Spelling append(byte[] text, int from, int to, VectorBuilder out);

    /**
     * Appends the rows after those that {@code out} has, up to {@code end} or to the first of an unknown spelling. The
     * commonest scanners override this only to call it, which gets each a compiled loop of its own.
     */
    Spelling appendRows(Vector text, int end, VectorBuilder out) {
        byte[] bytes = text.bytes();
        Spelling all = Spelling.OURS;
        for (int row = out.size(); row < end; row++) {
            int from = text.start(row);
            int length = text.length(row);
            Spelling spelling = length > 0 ? append(bytes, from, from + length, out) : appendEmpty(text, row, out);
            if (spelling != Spelling.OURS) {
                all = spelling;
                if (spelling == Spelling.UNKNOWN) {
                    break;
                }
            }
        }
        return all;
    }

    private static Spelling appendEmpty(Vector text, int row, VectorBuilder out) {
        if (!text.isNull(row)) {
            return Spelling.UNKNOWN;
        }
        out.appendNull();
        return Spelling.OURS;
    }
}
