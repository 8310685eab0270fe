package dev.tributary.component.csv.spelling;

/** What a backslash does in a delimited file. */
public enum Escape {
    NONE("", ""),

    /** As SELECT INTO OUTFILE writes and LOAD DATA reads. */
    MYSQL("0bnrtZ", "\0\b\n\r\t\u001A"),

    /** The text format of COPY. */
    POSTGRESQL("bfnrtv", "\b\f\n\r\t\u000B");

    private final String letters;
    private final String meanings;

    Escape(String letters, String meanings) {
        this.letters = letters;
        this.meanings = meanings;
    }

    /** What a byte stands for after a backslash. Most stand for themselves. */
    public byte meaningOf(byte letter) {
        int index = letters.indexOf(letter);
        return index < 0 ? letter : (byte) meanings.charAt(index);
    }

    /** What follows the backslash that stands for a byte. */
    byte letterOf(byte meaning) {
        int index = meanings.indexOf(meaning);
        return index < 0 ? meaning : (byte) letters.charAt(index);
    }
}
