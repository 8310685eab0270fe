package dev.tributary.bench.verify;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import dev.tributary.bench.BenchmarkException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.io.function.Uncheck;

/**
 * Identifies the content of a CSV file.
 *
 * @param values the sum of the rows' hashes, which ignores their order but not repeats
 * @param keySequence a hash of the key columns, row after row
 */
record OutputDigest(List<String> header, long rows, long values, long keySequence) {
    static OutputDigest of(Path file, List<String> keys, List<String> ignored) {
        Hasher hasher = new Hasher(keys, ignored);
        Uncheck.run(() -> CsvValues.forEach(file, hasher, row -> {}));
        if (!keys.contains(RowCheck.EVERY_COLUMN) && !hasher.header.containsAll(keys)) {
            throw new BenchmarkException("%s lacks a column of %s.", file, keys);
        }
        return new OutputDigest(hasher.header, hasher.rows, hasher.values, hasher.keySequence);
    }

    /** Hashes fields where they lie in the reader's buffer, since outputs have tens of millions. */
    private static final class Hasher extends AbstractBaseCsvCallbackHandler<Boolean> {
        private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

        private final List<String> keys;
        private final List<String> ignored;
        private final List<String> header = new ArrayList<>();
        private final BitSet isKey = new BitSet();
        private final BitSet isIgnored = new BitSet();
        private long rows = -1;
        private long row;
        private long values;
        private long keySequence;

        Hasher(List<String> keys, List<String> ignored) {
            this.keys = keys;
            this.ignored = ignored;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            if (rows < 0) {
                String name = new String(buffer, offset, length);
                header.add(name);
                isKey.set(index, keys.contains(name) || keys.contains(RowCheck.EVERY_COLUMN));
                isIgnored.set(index, ignored.contains(name));
            } else if (!isIgnored.get(index)) {
                long field = length == 0 && !quoted ? -1 : length + 1;
                for (int at = offset; at < offset + length; at++) {
                    field = field * GOLDEN_RATIO + buffer[at];
                }
                row = mix(row, field);
                if (isKey.get(index)) {
                    keySequence = mix(keySequence, field);
                }
            }
        }

        @Override
        protected Boolean buildRecord() {
            values += row;
            row = 0;
            rows++;
            return true;
        }

        private static long mix(long hash, long next) {
            return new SplittableRandom(hash * GOLDEN_RATIO + next).nextLong();
        }
    }
}
