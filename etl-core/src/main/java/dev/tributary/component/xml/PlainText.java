package dev.tributary.component.xml;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.component.source.XmlEntities;
import dev.tributary.data.Words;

/** Moves through the characters of {@link PlainXml}, checks that XML allows them, and keeps count of the lines. */
final class PlainText {
    private static final long OPENERS = Words.repeat((byte) '<');
    private static final long AMPERSANDS = Words.repeat((byte) '&');
    private static final long SPACES = Words.repeat((byte) ' ');

    private static final int LONGEST_ENTITY = "&#x0010FFFF;".length();

    /** Zeros follow the document. XML allows none, so every loop ends there. */
    final byte[] bytes;

    int at;
    int line = 1;

    /** Where the line would begin if each UTF-16 unit of it so far were a byte. */
    private int lineStart;

    PlainText(byte[] bytes) {
        this.bytes = bytes;
    }

    int column() {
        return at - lineStart + 1;
    }

    /** Returns whether there was any. */
    boolean skipSpace() {
        int from = at;
        for (byte letter = bytes[at];
                letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
                letter = bytes[at]) {
            pass(letter);
        }
        return at > from;
    }

    /** Moves to the next tag. Returns whether the text stands for itself. */
    boolean skipText() {
        boolean isLiteral = true;
        // Indentation is so usual that it pays to pass it first.
        if (bytes[at] == '\n') {
            lineStart = ++at;
            line++;
        }
        for (byte letter = skipOrdinary(']'); letter != '<'; letter = skipOrdinary(']')) {
            PlainXml.require(letter != ']' || bytes[at + 1] != ']');
            isLiteral &= letter != '&' && letter != '\r';
            passOrResolve(letter);
        }
        return isLiteral;
    }

    /** Moves to the quote that ends an attribute's value. Returns whether the value stands for itself. */
    boolean skipValue(byte quote) {
        boolean isLiteral = true;
        for (byte letter = skipOrdinary((char) quote); letter != quote; letter = skipOrdinary((char) quote)) {
            PlainXml.require(letter != '<' && (letter & 0xFF) >= ' ');
            isLiteral &= letter != '&';
            passOrResolve(letter);
        }
        return isLiteral;
    }

    /** Moves to the two marks that end a comment or a CDATA section. */
    void skipSection(char mark) {
        for (byte letter = skipOrdinary(mark); letter != mark || bytes[at + 1] != mark; letter = skipOrdinary(mark)) {
            pass(letter);
        }
        PlainXml.require(bytes[at + 2] == '>');
    }

    /** Moves over anything that XML allows. */
    void skipTo(int end) {
        while (at < end) {
            pass(bytes[at]);
        }
    }

    /** Appends text that has been skipped, with each line end as LF. */
    void decode(int from, int to, boolean hasEntities, Utf8Buffer into) {
        byte[] out = into.room(to - from);
        int end = into.length();
        for (int next = from; next < to; next++) {
            if (bytes[next] == '&' && hasEntities) {
                int semicolon = semicolonAfter(next);
                end = Words.putUtf8(XmlEntities.decode(bytes, next + 1, semicolon), out, end);
                next = semicolon;
            } else if (bytes[next] != '\r' || bytes[next + 1] != '\n') {
                out[end++] = bytes[next] == '\r' ? (byte) '\n' : bytes[next];
            }
        }
        into.endAt(end);
    }

    /** Moves to the next byte that is {@code special}, begins markup, or is not printable ASCII. */
    private byte skipOrdinary(char special) {
        long specials = Words.repeat((byte) special);
        int next = at;
        long marks;
        while ((marks = marksIn(Words.get(bytes, next), specials)) == 0) {
            next += Long.BYTES;
        }
        at = next + Words.firstByte(marks);
        return bytes[at];
    }

    private static long marksIn(long word, long specials) {
        return Words.matches(word, OPENERS)
                | Words.matches(word, AMPERSANDS)
                | Words.matches(word, specials)
                | (((word - SPACES) | word) & Words.HIGH_BITS);
    }

    private void passOrResolve(byte letter) {
        if (letter == '&') {
            int semicolon = semicolonAfter(at);
            int point = XmlEntities.decode(bytes, at + 1, semicolon);
            PlainXml.require(point == '\n' || point == '\r' || point == '\t' || isPrintable(point));
            at = semicolon + 1;
        } else {
            pass(letter);
        }
    }

    private int semicolonAfter(int ampersand) {
        int end = ampersand;
        while (bytes[end] != ';') {
            PlainXml.require(++end < ampersand + LONGEST_ENTITY);
        }
        return end;
    }

    private void pass(byte letter) {
        at++;
        if (letter == '\n' || (letter == '\r' && bytes[at] != '\n')) {
            line++;
            lineStart = at;
        } else if (letter < 0) {
            passBeyondAscii(letter);
        } else {
            PlainXml.require(letter >= ' ' || letter == '\t' || letter == '\r');
        }
    }

    private void passBeyondAscii(byte first) {
        int following = Integer.numberOfLeadingZeros(~first << 24) - 1;
        PlainXml.require(following >= 1 && following <= 3);
        int point = first & (0x3F >> following);
        for (int index = 0; index < following; index++) {
            PlainXml.require((bytes[at] & 0xC0) == 0x80);
            point = point << 6 | (bytes[at++] & 0x3F);
        }
        PlainXml.require(isPrintable(point) && point >= (following == 1 ? 0x80 : following == 2 ? 0x800 : 0x10000));
        lineStart += Math.min(following, 2);
    }

    private static boolean isPrintable(int point) {
        return (point >= ' ' && point < Character.MIN_SURROGATE)
                || (point > Character.MAX_SURROGATE && point <= Character.MAX_CODE_POINT && (point | 1) != 0xFFFF);
    }
}
