package dev.tributary.component.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tributary.data.Words;

/** Finds where tags begin and end, in an encoding that has ASCII's bytes for them. {@code bytes} must be padded. */
@SuppressWarnings("ArrayRecordComponent")
record Tags(byte[] bytes, int length) {
    static final int CUT_OFF = -1;

    private static final long OPENERS = Words.repeat((byte) '<');
    private static final long CLOSERS = Words.repeat((byte) '>');
    private static final long QUOTES = Words.repeat((byte) '"');
    private static final long APOSTROPHES = Words.repeat((byte) '\'');

    /** The start of the next tag, or the length. */
    int next(int from) {
        return find(OPENERS, from);
    }

    /** The end of the start tag, comment or the like at an offset, or the name of an end tag. A DTD's declarations are never passed. */
    int endOf(int start) {
        return switch (start + 1 < length ? bytes[start + 1] : 0) {
            case 0 -> CUT_OFF;
            case '/' -> start + 2;
            case '?' -> after("?>", start + 2);
            case '!' ->
                standsAt(start, "<!--")
                        ? after("-->", start + 4)
                        : standsAt(start, "<![CDATA[") ? after("]]>", start) : endOfDoctype(start);
            default -> endOfTag(start);
        };
    }

    /** For the start tag with which {@code text} ends. */
    static byte[] endTagOf(byte[] text) {
        String tag = new String(text, ISO_8859_1);
        String name = tag.substring(tag.lastIndexOf('<') + 1).split("[\\s>]", 2)[0];
        return ("</" + name + ">").getBytes(ISO_8859_1);
    }

    private int endOfTag(int start) {
        for (int at = start; at < length; ) {
            long word = Words.get(bytes, at);
            long marks = Words.matches(word, CLOSERS) | Words.matches(word, QUOTES) | Words.matches(word, APOSTROPHES);
            at += Words.firstByte(marks);
            if (marks != 0) {
                if (bytes[at] == '>') {
                    return at < length ? at + 1 : CUT_OFF;
                }
                at = find(Words.repeat(bytes[at]), at + 1) + 1;
            }
        }
        return CUT_OFF;
    }

    private int endOfDoctype(int start) {
        int end = standsAt(start, "<!DOCTYPE") ? endOfTag(start) : CUT_OFF;
        return find(Words.repeat((byte) '['), start) < end ? CUT_OFF : end;
    }

    private int after(String ending, int from) {
        for (int at = find(CLOSERS, from + ending.length() - 1); at < length; at = find(CLOSERS, at + 1)) {
            if (standsAt(at + 1 - ending.length(), ending)) {
                return at + 1;
            }
        }
        return CUT_OFF;
    }

    private boolean standsAt(int at, String text) {
        return Words.startsWith(bytes, at, length, text.getBytes(ISO_8859_1));
    }

    private int find(long repeated, int from) {
        for (int at = from; at < length; at += Long.BYTES) {
            long marks = Words.matches(Words.get(bytes, at), repeated);
            if (marks != 0) {
                return Math.min(length, at + Words.firstByte(marks));
            }
        }
        return length;
    }
}
