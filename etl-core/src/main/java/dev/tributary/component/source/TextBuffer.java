package dev.tributary.component.source;

import java.util.Arrays;

/** The characters of one value as a parser gives them, in pieces. A StringBuilder would test and narrow each one. */
public final class TextBuffer {
    private char[] letters = new char[64];
    private int length;

    public void clear() {
        length = 0;
    }

    public void append(char[] source, int from, int count) {
        makeRoom(count);
        System.arraycopy(source, from, letters, length, count);
        length += count;
    }

    public TextBuffer append(String text) {
        makeRoom(text.length());
        text.getChars(0, text.length(), letters, length);
        length += text.length();
        return this;
    }

    public int length() {
        return length;
    }

    /** The first {@link #length} are the text. They may be changed in place. */
    public char[] letters() {
        return letters;
    }

    public void dropLast() {
        length--;
    }

    private void makeRoom(int more) {
        if (length + more > letters.length) {
            letters = Arrays.copyOf(letters, Math.max(length + more, length + length / 2));
        }
    }

    @Override
    public String toString() {
        return new String(letters, 0, length);
    }
}
