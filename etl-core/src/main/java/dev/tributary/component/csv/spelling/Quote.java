package dev.tributary.component.csv.spelling;

import dev.tributary.data.Words;
import dev.tributary.diagnostic.Mistake;

/** The character round a field that holds delimiters or line ends, if the file has one. */
public record Quote(int character) {
    /** No byte has this value. */
    private static final int NONE = 256;

    public static Quote parse(String text) {
        if (text.equalsIgnoreCase("none")) {
            return new Quote(NONE);
        }
        if (text.length() != 1
                || text.charAt(0) <= ' '
                || text.charAt(0) > '~'
                || Character.isLetterOrDigit(text.charAt(0))) {
            throw new Mistake("a quote is one ASCII symbol. Write it, or none.");
        }
        return new Quote(text.charAt(0));
    }

    public boolean exists() {
        return character != NONE;
    }

    /** Copies what stands between a field's quotes, with each doubled quote once. A quote must stand at {@code to}. Returns the end of the copy. */
    public static int undouble(byte[] text, int from, int to, int quote, byte[] out, int start) {
        int end = start;
        for (int at = from; at < to; ) {
            int found = Words.find(text, at, (byte) quote);
            int length = Math.min(to, found + 1) - at;
            System.arraycopy(text, at, out, end, length);
            end += length;
            at = found + 2;
        }
        return end;
    }
}
