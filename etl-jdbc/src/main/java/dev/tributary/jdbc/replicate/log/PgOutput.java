package dev.tributary.jdbc.replicate.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.RunFailure;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes from the messages of pgoutput, version 1, the keys that were changed by the transactions that a snapshot sees. */
final class PgOutput {
    /** Each table gathers a batch of keys outside the memory budget, and there may be thousands of tables. */
    private static final int MOST_PENDING_BYTES = 4 << 20;

    private final Map<Long, List<ChangedKeys>> followers;
    private final SnapshotXids snapshot;
    private final Map<Long, List<KeyPlaces>> layouts = new HashMap<>();
    private long firstUnseenCommit = Long.MAX_VALUE;
    private long lastCommit;
    private boolean isSeen;
    private int pendingBytes;

    /** Where a follower's key is in the tuples of a relation. A place is -1 if old tuples lack that column. */
    @SuppressWarnings("ArrayRecordComponent")
    private record KeyPlaces(ChangedKeys follower, int[] places) {}

    /** {@code followers} are by the oid of each relation that holds their rows. */
    PgOutput(Map<Long, List<ChangedKeys>> followers, SnapshotXids snapshot) {
        this.followers = followers;
        this.snapshot = snapshot;
    }

    /** Where the transaction that began last commits. They come in that order. */
    long lastCommit() {
        return lastCommit;
    }

    /** A transaction's commit is in the log a moment before others see it, or much longer if it waits for a standby. */
    long firstUnseenCommit() {
        return firstUnseenCommit;
    }

    void accept(ByteBuffer message) {
        char kind = (char) message.get();
        switch (kind) {
            case 'B' -> begin(message);
            case 'R' -> relation(message);
            case 'I', 'U', 'D' -> change(message);
            case 'T' -> truncate(message);
            case 'C', 'O', 'Y' -> {}
            default -> throw RunFailure.other("the log has a message of the unknown kind " + (int) kind + ".");
        }
    }

    private void begin(ByteBuffer message) {
        lastCommit = message.getLong();
        skip(message, Long.BYTES);
        isSeen = snapshot.sees(message.getInt());
        if (!isSeen) {
            firstUnseenCommit = Math.min(firstUnseenCommit, lastCommit);
        }
    }

    private void relation(ByteBuffer message) {
        long oid = oid(message);
        name(message);
        name(message);
        skip(message, 1);
        List<@Nullable String> identity = new ArrayList<>();
        for (int left = message.getShort(); left > 0; left--) {
            boolean isInIdentity = (message.get() & 1) != 0;
            String name = name(message);
            identity.add(isInIdentity ? name : null);
            skip(message, 2 * Integer.BYTES);
        }
        layouts.put(
                oid,
                followers.getOrDefault(oid, List.of()).stream()
                        .map(follower -> new KeyPlaces(
                                follower,
                                follower.key().stream()
                                        .mapToInt(identity::indexOf)
                                        .toArray()))
                        .toList());
    }

    /** It has an old tuple (K or O), a new one (N), or both in that order. */
    private void change(ByteBuffer message) {
        List<KeyPlaces> layout = layouts.getOrDefault(oid(message), List.of());
        if (!isSeen || layout.isEmpty()) {
            return;
        }
        int[] old = null;
        while (message.hasRemaining()) {
            boolean isOld = message.get() != 'N';
            int[] tuple = tuple(message, old);
            old = tuple;
            for (KeyPlaces key : layout) {
                note(key, message, tuple, isOld);
            }
        }
        if (pendingBytes > MOST_PENDING_BYTES) {
            followers.values().forEach(some -> some.forEach(ChangedKeys::flush));
            pendingBytes = 0;
        }
    }

    /** Where each value's length is; 0 for one that is NULL or unknown. A long value that is unchanged is not sent again. */
    private static int[] tuple(ByteBuffer message, int @Nullable [] old) {
        int[] starts = new int[message.getShort()];
        for (int column = 0; column < starts.length; column++) {
            byte form = message.get();
            if (form == 't') {
                starts[column] = message.position();
                skip(message, message.getInt());
            } else if (form == 'u' && old != null) {
                starts[column] = old[column];
            }
        }
        return starts;
    }

    private void note(KeyPlaces key, ByteBuffer message, int[] tuple, boolean isOld) {
        String[] values = new String[key.places.length];
        for (int at = 0; at < values.length && key.follower.isComplete(); at++) {
            int start = key.places[at] < 0 ? 0 : tuple[key.places[at]];
            if (start == 0) {
                key.follower.giveUp();
            } else {
                values[at] = text(message, start + Integer.BYTES, message.getInt(start));
            }
        }
        if (key.follower.isComplete()) {
            String joined = String.join(KeyChunks.SEPARATOR, values);
            key.follower.add(joined, isOld);
            pendingBytes += joined.length() + Long.BYTES;
        }
    }

    private void truncate(ByteBuffer message) {
        int count = message.getInt();
        skip(message, 1);
        for (int left = isSeen ? count : 0; left > 0; left--) {
            followers.getOrDefault(oid(message), List.of()).forEach(ChangedKeys::giveUp);
        }
    }

    private static long oid(ByteBuffer message) {
        return Integer.toUnsignedLong(message.getInt());
    }

    private static String name(ByteBuffer message) {
        int start = message.position();
        int length = 0;
        while (message.get() != 0) {
            length++;
        }
        return text(message, start, length);
    }

    @SuppressWarnings("ByteBufferBackingArray") // The driver's buffers wrap arrays.
    private static String text(ByteBuffer message, int start, int length) {
        return new String(message.array(), message.arrayOffset() + start, length, UTF_8);
    }

    private static void skip(ByteBuffer message, int bytes) {
        message.position(message.position() + bytes);
    }
}
