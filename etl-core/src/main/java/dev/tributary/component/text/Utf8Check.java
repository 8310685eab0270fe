package dev.tributary.component.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Words;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/**
 * Finds the first byte that was not valid in a file's encoding. ASCII is passed over a word at a time, and the rest is
 * left to the JDK's decoder. A file in another encoding arrives with a mark, a noncharacter, in place of such bytes.
 */
record Utf8Check(boolean findsMarks) {
    private static final char MARK = '\uFFFF';
    private static final int CHUNK = 1024;
    private static final int STRIDE = 64;

    static CharsetDecoder markingDecoder(Charset charset) {
        return charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(MARK));
    }

    /** The offset, or -1. */
    int firstInvalid(Block block) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        CharBuffer characters = CharBuffer.allocate(CHUNK);
        ByteBuffer bytes = ByteBuffer.wrap(block.bytes());
        for (int from = skipAscii(block.bytes(), 0, block.length()); from < block.length(); ) {
            int to = skipOthers(block.bytes(), from, block.length());
            bytes.limit(to).position(from);
            while (bytes.hasRemaining()) {
                int start = bytes.position();
                if (decoder.reset().decode(bytes, characters.clear(), true).isError()) {
                    return bytes.position();
                }
                int mark = findsMarks ? characters.flip().toString().indexOf(MARK) : -1;
                if (mark >= 0) {
                    return start + characters.limit(mark).toString().getBytes(UTF_8).length;
                }
            }
            from = skipAscii(block.bytes(), to, block.length());
        }
        return -1;
    }

    private static int skipAscii(byte[] bytes, int from, int limit) {
        int at = from;
        while (at + STRIDE <= limit && isAscii(bytes, at)) {
            at += STRIDE;
        }
        while (at < limit && (Words.get(bytes, at) & Words.HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        return Math.min(at, limit);
    }

    private static boolean isAscii(byte[] bytes, int from) {
        long seen = 0;
        for (int at = 0; at < STRIDE; at += Long.BYTES) {
            seen |= Words.get(bytes, from + at);
        }
        return (seen & Words.HIGH_BITS) == 0;
    }

    /** Stops before a word of ASCII, where no character can be cut in two. */
    private static int skipOthers(byte[] bytes, int from, int limit) {
        int at = from + Long.BYTES;
        while (at < limit && (Words.get(bytes, at) & Words.HIGH_BITS) != 0) {
            at += Long.BYTES;
        }
        return Math.min(at, limit);
    }
}
