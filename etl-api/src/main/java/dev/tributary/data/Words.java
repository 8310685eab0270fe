package dev.tributary.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads, writes and searches byte arrays eight bytes at a time. */
public final class Words {
    /** Spare bytes at the end of every array of values, so that a word may be read or written past the last. */
    public static final int PADDING = 16;

    public static final long ONES = 0x0101010101010101L;
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    /** Eight bytes, the first in the lowest bits. */
    public static long get(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void put(byte[] bytes, int at, long word) {
        LONGS.set(bytes, at, word);
    }

    /** Eight bytes, the first in the highest bits: as unsigned numbers, such words sort like their bytes. */
    public static long getBigEndian(byte[] bytes, int at) {
        return Long.reverseBytes(get(bytes, at));
    }

    public static void putBigEndian(byte[] bytes, int at, long word) {
        put(bytes, at, Long.reverseBytes(word));
    }

    public static int getInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static void putInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** A word with {@code value} in each byte. */
    public static long repeat(byte value) {
        return (value & 0xFFL) * ONES;
    }

    /** Sets the high bit of the first byte that is the same in both words, and perhaps of later bytes. */
    public static long matches(long word, long repeated) {
        long difference = word ^ repeated;
        return (difference - ONES) & ~difference & HIGH_BITS;
    }

    /** The index of the first byte with a bit set; 8 if there is none. */
    public static int firstByte(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** The first place from {@code from} on that holds a byte, which must be there. */
    public static int find(byte[] bytes, int from, byte wanted) {
        long repeated = repeat(wanted);
        int at = from;
        long found;
        while ((found = matches(get(bytes, at), repeated)) == 0) {
            at += Long.BYTES;
        }
        return at + firstByte(found);
    }

    /** Selects the first {@code count} bytes of a word, from 0 to 7. */
    public static long mask(int count) {
        return (1L << (count << 3)) - 1;
    }

    /** Copies a value, and may overwrite up to {@link #PADDING} bytes after it. */
    public static void copy(byte[] source, int from, byte[] target, int to, int length) {
        if (length <= 2 * Long.BYTES) {
            put(target, to, get(source, from));
            put(target, to + Long.BYTES, get(source, from + Long.BYTES));
        } else {
            System.arraycopy(source, from, target, to, length);
        }
    }

    /** Compares two spans as unsigned bytes, a word at a time. */
    public static int compare(byte[] left, long leftSpan, byte[] right, long rightSpan) {
        int shared = Math.min(Vector.lengthOf(leftSpan), Vector.lengthOf(rightSpan));
        for (int at = 0; at < shared; at += Long.BYTES) {
            int leftAt = Vector.startOf(leftSpan) + at;
            int rightAt = Vector.startOf(rightSpan) + at;
            int first = firstByte(get(left, leftAt) ^ get(right, rightAt));
            if (first < Math.min(Long.BYTES, shared - at)) {
                return Byte.compareUnsigned(left[leftAt + first], right[rightAt + first]);
            }
        }
        return Vector.lengthOf(leftSpan) - Vector.lengthOf(rightSpan);
    }

    /** Whether {@code wanted} stands at {@code at} and ends by {@code limit}. */
    public static boolean startsWith(byte[] bytes, int at, int limit, byte[] wanted) {
        return wanted.length <= limit - at && Arrays.equals(bytes, at, at + wanted.length, wanted, 0, wanted.length);
    }

    /** Writes a code point as UTF-8, and returns its end. */
    public static int putUtf8(int point, byte[] out, int at) {
        int following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        out[at] = (byte) (following == 0 ? point : (0xFF80 >> following) | (point >> (6 * following)));
        for (int index = 1; index <= following; index++) {
            out[at + index] = (byte) (0x80 | ((point >> (6 * (following - index))) & 0x3F));
        }
        return at + following + 1;
    }

    /** The number of code points in UTF-8 text. */
    public static int characters(byte[] utf8, int from, int to) {
        int count = to - from;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = get(utf8, at);
            count -= (int) ((((word & ~(word << 1) & HIGH_BITS) >>> 7) * ONES) >>> 56);
        }
        for (; at < to; at++) {
            count -= (utf8[at] & 0xC0) == 0x80 ? 1 : 0;
        }
        return count;
    }
}
