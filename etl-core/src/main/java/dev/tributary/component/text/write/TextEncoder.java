package dev.tributary.component.text.write;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.function.IntFunction;
import org.apache.commons.io.ByteOrderMark;

/** Encodes a file a piece at a time, with a byte-order mark only at its start. Safe for any thread. */
final class TextEncoder {

    private final Charset charset;
    private final RowWriter layout;
    private final Schema schema;
    /** Some encodings, such as UTF-16, put a mark before everything that they encode. */
    private final int ownMarkLength;

    TextEncoder(Charset charset, RowWriter layout, Schema schema) {
        this.charset = charset;
        this.layout = layout;
        this.schema = schema;
        ownMarkLength = 2 * "a".getBytes(charset).length - "aa".getBytes(charset).length;
    }

    byte[] mark(boolean wanted) {
        return wanted || ownMarkLength > 0 ? encodeLeniently(String.valueOf(ByteOrderMark.UTF_BOM)) : new byte[0];
    }

    /** Whether text in {@code other} can be continued by this encoder. */
    boolean continues(Charset other) {
        return Arrays.equals(
                new TextEncoder(other, layout, schema).encodeLeniently("a\u00E9\u20AC"),
                encodeLeniently("a\u00E9\u20AC"));
    }

    /** Lays rows out and encodes them. Where one cannot be written, the failure says where it came from. */
    RowWriter.Text write(Batch rows, IntFunction<byte[]> room) {
        try {
            RowWriter.Text text = layout.write(rows, room);
            if (charset.equals(UTF_8)) {
                return text;
            }
            byte[] encoded = encode(new String(text.bytes(), 0, text.length(), UTF_8), rows);
            return new RowWriter.Text(encoded, encoded.length);
        } catch (RunFailure failure) {
            if (rows.size() <= 1) {
                throw rows.size() == 0 ? failure : failure.followedBy(rows.whence(schema, 0));
            }
            write(rows.slice(0, rows.size() / 2), room);
            write(rows.slice(rows.size() / 2, rows.size()), room);
            throw failure;
        }
    }

    byte[] encode(String text) {
        return encode(text, new Batch(0));
    }

    /** Stops the run, naming the value from {@code rows} if it can, when the encoding lacks a character. */
    private byte[] encode(String text, Batch rows) {
        try {
            ByteBuffer encoded = charset.newEncoder().encode(CharBuffer.wrap(text.toCharArray()));
            byte[] bytes = new byte
                    [encoded.position(Math.min(ownMarkLength, encoded.limit())).remaining()];
            encoded.get(bytes);
            return bytes;
        } catch (CharacterCodingException lacking) {
            throw RunFailure.data(
                    null,
                    culprit(rows) + " cannot be written in " + charset.name()
                            + ". Set encoding=\"UTF-8\", or correct it.");
        }
    }

    private byte[] encodeLeniently(String text) {
        byte[] encoded = text.getBytes(charset);
        return Arrays.copyOfRange(encoded, ownMarkLength, encoded.length);
    }

    private String culprit(Batch rows) {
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
