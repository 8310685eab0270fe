package dev.tributary.component.text;

import dev.tributary.data.Batch;
import dev.tributary.data.Schema;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;

/** Encodes a file a piece at a time, with a byte-order mark only at its start. Safe for any thread. */
final class TextEncoder {
    static final char MARK = '\uFEFF';

    private final Charset charset;
    /** Some encodings, such as UTF-16, put a mark before everything that they encode. */
    private final int ownMarkLength;

    TextEncoder(Charset charset) {
        this.charset = charset;
        ownMarkLength = 2 * "a".getBytes(charset).length - "aa".getBytes(charset).length;
    }

    byte[] mark(boolean wanted) {
        return wanted || ownMarkLength > 0 ? encodeLeniently(String.valueOf(MARK)) : new byte[0];
    }

    /** Whether text in {@code other} can be continued by this encoder. */
    boolean continues(Charset other) {
        return Arrays.equals(new TextEncoder(other).encodeLeniently("a\u00E9\u20AC"), encodeLeniently("a\u00E9\u20AC"));
    }

    /** Stops the run, naming the value from {@code rows} if it can, when the encoding lacks a character. */
    byte[] encode(String text, Schema schema, Batch rows) {
        try {
            ByteBuffer encoded = charset.newEncoder().encode(CharBuffer.wrap(text.toCharArray()));
            byte[] bytes = new byte
                    [encoded.position(Math.min(ownMarkLength, encoded.limit())).remaining()];
            encoded.get(bytes);
            return bytes;
        } catch (CharacterCodingException lacking) {
            throw RunFailure.data(
                    null,
                    culprit(schema, rows) + " cannot be written in " + charset.name()
                            + ". Set encoding=\"UTF-8\", or correct it.");
        }
    }

    private byte[] encodeLeniently(String text) {
        byte[] encoded = text.getBytes(charset);
        return Arrays.copyOfRange(encoded, ownMarkLength, encoded.length);
    }

    private String culprit(Schema schema, Batch rows) {
        CharsetEncoder encoder = charset.newEncoder();
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < schema.size(); column++) {
                if (schema.type(column).isText()
                        && !encoder.canEncode(rows.column(column).getString(row))) {
                    return "column \"" + schema.column(column).name() + "\": "
                            + Wording.quoted(rows.column(column).getString(row));
                }
            }
        }
        return "a column's name or a delimiter";
    }
}
