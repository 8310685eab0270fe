package dev.tributary.state.cursor;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;

/**
 * What is stored in place of a row, and so must never change: 128 bits of its SHA-256, and a few sums by which it is still
 * known once some of its columns are gone.
 *
 * <p>The sums are an erasure code. With h(c) the hash of the value in column c, from 1, sum j is that of c^j h(c), modulo
 * a prime. Taking c times each sum from the next gives one sum fewer, in which column c has no part.
 */
final class Fingerprints {
    private static final int BITS = 61;
    private static final long PRIME = (1L << BITS) - 1;

    private final boolean[] isBytes;
    private final MessageDigest sha;
    private byte[] encoded = new byte[256];

    Fingerprints(List<Type> types) {
        isBytes = new boolean[types.size()];
        for (int column = 0; column < isBytes.length; column++) {
            isBytes[column] = types.get(column).isHeldInBytes();
        }
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException inEveryJdk) {
            throw new IllegalStateException(inEveryJdk);
        }
    }

    /** Fills in the two halves of a row's hash. */
    void hash(Batch rows, int row, long[] halves) {
        int end = 0;
        for (int column = 0; column < isBytes.length; column++) {
            Vector values = rows.column(column);
            encoded[end++] = (byte) (values.isNull(row) ? 0 : 1);
            int length = isBytes[column] ? values.length(row) : 0;
            if (end + length + Words.PADDING > encoded.length) {
                encoded = Arrays.copyOf(encoded, end + length + encoded.length);
            }
            if (values.isNull(row)) {
                continue;
            }
            Words.put(encoded, end, isBytes[column] ? length : values.getLong(row));
            end += Long.BYTES;
            if (length > 0) {
                System.arraycopy(values.bytes(), values.start(row), encoded, end, length);
                end += length;
            }
        }
        sha.update(encoded, 0, end);
        byte[] digest = sha.digest();
        halves[0] = Words.get(digest, 0);
        halves[1] = Words.get(digest, Long.BYTES);
    }

    /** Fills in a row's first sums. */
    void sum(Batch rows, int row, long[] sums) {
        Arrays.fill(sums, 0);
        for (int column = 0; column < isBytes.length; column++) {
            long term = hashOf(rows.column(column), row, column);
            for (int at = 0; at < sums.length; at++) {
                sums[at] = reduced(sums[at] + term);
                term = times(term, column + 1);
            }
        }
    }

    /** What is left of a row without these columns, of which there are fewer than sums. It overwrites the sums. */
    static long without(int[] columns, long[] sums) {
        for (int gone = 0; gone < columns.length; gone++) {
            for (int at = 0; at < columns.length - gone; at++) {
                sums[at] = reduced(sums[at + 1] + PRIME - times(sums[at], columns[gone] + 1));
            }
        }
        return sums[0];
    }

    private long hashOf(Vector values, int row, int column) {
        if (values.isNull(row)) {
            return 0;
        }
        long hash = mixed(mixed(column + 1) + (isBytes[column] ? values.length(row) : values.getLong(row)));
        for (int at = 0; isBytes[column] && at < values.length(row); at += Long.BYTES) {
            long word = Words.get(values.bytes(), values.start(row) + at);
            int left = values.length(row) - at;
            hash = mixed(hash + (left < Long.BYTES ? word & Words.mask(left) : word));
        }
        return reduced(hash >>> (Long.SIZE - BITS));
    }

    /** SplitMix64's finaliser. */
    private static long mixed(long word) {
        long first = (word ^ (word >>> 30)) * 0xBF58476D1CE4E5B9L;
        long second = (first ^ (first >>> 27)) * 0x94D049BB133111EBL;
        return second ^ (second >>> 31);
    }

    private static long times(long value, long factor) {
        long low = value * factor;
        return reduced((low & PRIME) + (Math.multiplyHigh(value, factor) << (Long.SIZE - BITS) | low >>> BITS));
    }

    private static long reduced(long belowTwiceThePrime) {
        return belowTwiceThePrime >= PRIME ? belowTwiceThePrime - PRIME : belowTwiceThePrime;
    }
}
