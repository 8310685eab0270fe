package dev.tributary.component.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tributary.data.Words;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Measures UTF-8 in characters, or in the bytes that it has in a file's encoding. Safe for any thread. */
public sealed class Ruler {
    public static final Ruler CHARACTERS = new Ruler();

    private Ruler() {}

    /** Null unless a space is one byte, and a character's bytes do not depend on those round it. */
    public static @Nullable Ruler ofBytes(Charset encoding) {
        if (encoding.equals(UTF_8)) {
            return new Bytes(null);
        }
        if (!encoding.canEncode()
                || " ".getBytes(encoding).length != 1
                || "\u4E00\u4E00".getBytes(encoding).length != 2 * "\u4E00".getBytes(encoding).length) {
            return null;
        }
        return encoding.newEncoder().maxBytesPerChar() == 1 ? CHARACTERS : new Bytes(encoding);
    }

    public String unit() {
        return "character";
    }

    public int length(byte[] utf8, int from, int to) {
        return Words.characters(utf8, from, to);
    }

    /** The offset {@code count} units on, or {@code limit} if there are fewer. It is after a character that they would cut. */
    public int skip(byte[] utf8, int from, int count, int limit) {
        int at = from;
        int left = count;
        while (left > 0 && at < limit) {
            int ascii = Words.firstByte(Words.get(utf8, at) & Words.HIGH_BITS);
            int step = Math.max(1, Math.min(ascii, left));
            at += step;
            left -= step;
            while (ascii == 0 && at < limit && (utf8[at] & 0xC0) == 0x80) {
                at++;
            }
        }
        return Math.min(at, limit);
    }

    /** Whether the first {@code count} units end within a character. */
    public boolean cuts(byte[] utf8, int from, int count, int limit) {
        return false;
    }

    private static final class Bytes extends Ruler {
        /** Null for UTF-8. */
        private final @Nullable Charset encoding;

        /** The bytes of each character of the basic plane, as far as it has been met. Threads may race to note one. */
        private final byte[] lengths;

        Bytes(@Nullable Charset encoding) {
            this.encoding = encoding;
            lengths = new byte[encoding == null ? 0 : Character.MAX_VALUE + 1];
        }

        @Override
        public String unit() {
            return "byte";
        }

        @Override
        public int length(byte[] utf8, int from, int to) {
            if (encoding == null) {
                return to - from;
            }
            int length = 0;
            for (int at = from, next; at < to; at = next) {
                next = super.skip(utf8, at, 1, to);
                length += lengthOf(utf8, at, next);
            }
            return length;
        }

        @Override
        public int skip(byte[] utf8, int from, int count, int limit) {
            int at = encoding == null ? from + Math.min(count, limit - from) : from;
            for (int left = encoding == null ? 0 : count; left > 0 && at < limit; ) {
                int next = super.skip(utf8, at, 1, limit);
                left -= lengthOf(utf8, at, next);
                at = next;
            }
            while (at < limit && (utf8[at] & 0xC0) == 0x80) {
                at++;
            }
            return at;
        }

        @Override
        public boolean cuts(byte[] utf8, int from, int count, int limit) {
            return length(utf8, from, skip(utf8, from, count, limit)) > count;
        }

        private int lengthOf(byte[] utf8, int from, int to) {
            if (utf8[from] >= 0) {
                return 1;
            }
            String character = new String(utf8, from, to - from, UTF_8);
            if (character.length() > 1) {
                return character.getBytes(requireNonNull(encoding)).length;
            }
            if (lengths[character.charAt(0)] == 0) {
                lengths[character.charAt(0)] = (byte) character.getBytes(requireNonNull(encoding)).length;
            }
            return lengths[character.charAt(0)];
        }
    }
}
