package dev.tributary.bench.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Identifies a multiset of rows by the sum of their SHA-256 hashes, which ignores order but not repeats. */
public final class Fingerprint {
    private final MessageDigest digest;
    private BigInteger sum = BigInteger.ZERO;
    private long rowCount;

    public Fingerprint() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    public void add(List<@Nullable String> row) {
        // The lengths keep "ab","c" apart from "a","bc", and NULL from the empty string.
        StringBuilder text = new StringBuilder(256);
        for (String field : row) {
            if (field == null) {
                text.append('-');
            } else {
                text.append(field.length()).append(':').append(field);
            }
        }
        sum = sum.add(new BigInteger(1, digest.digest(text.toString().getBytes(UTF_8))));
        rowCount++;
    }

    public long rowCount() {
        return rowCount;
    }

    public boolean matches(Fingerprint other) {
        return rowCount == other.rowCount && sum.equals(other.sum);
    }
}
