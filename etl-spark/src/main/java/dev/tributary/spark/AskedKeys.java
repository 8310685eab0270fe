package dev.tributary.spark;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;

/** The keys that a part has asked for. It forgets them all when they outgrow its room, and may then ask again. */
final class AskedKeys {
    /** What a hash table holds in the heap for each key, beside the key. */
    static final int BYTES_OF_AN_ENTRY = 160;

    private final Set<ByteBuffer> keys = new HashSet<>();
    private final long room;
    private long held;

    AskedKeys(long room) {
        this.room = room;
    }

    /** Whether it must be asked for. */
    boolean add(byte[] key) {
        if (held > room) {
            keys.clear();
            held = 0;
        }
        boolean isNew = keys.add(ByteBuffer.wrap(key));
        if (isNew) {
            held += key.length + BYTES_OF_AN_ENTRY;
        }
        return isNew;
    }
}
