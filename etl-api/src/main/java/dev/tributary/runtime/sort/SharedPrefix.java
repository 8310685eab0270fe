package dev.tributary.runtime.sort;

import dev.tributary.data.Vector;
import dev.tributary.data.key.Keys;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The words with which every key so far begins, as URLs and paths do. Sorting and merging start after them. */
final class SharedPrefix {
    private byte @Nullable [] words;
    private int length;

    /** In bytes. Every key is longer. */
    int length() {
        return length;
    }

    void add(Page page) {
        if (words == null) {
            length = page.shared();
            words = Arrays.copyOfRange(page.slab(), page.firstKey(), page.firstKey() + length);
        }
        length = Keys.agreement(words, 0, Math.min(length, page.shared()), page.slab(), page.firstKey());
    }

    /** The same length for the keys of one batch. */
    static int of(Vector keys) {
        int shared = Math.max(0, keys.length(0) - Long.BYTES);
        for (int row = 1; row < keys.size() && shared > 0; row++) {
            shared = Keys.agreement(keys.bytes(), keys.start(0), shared, keys.bytes(), keys.start(row));
        }
        return shared;
    }
}
