package dev.tributary.jdbc.replicate.log;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;

/** Which committed transactions a snapshot sees. The log has only the low 32 bits of their ids, which wrap round. */
record SnapshotXids(int firstUnseen, Set<Integer> running) {
    /** From the text of {@code txid_current_snapshot()}, such as {@code 10:20:10,14}. */
    static SnapshotXids parse(String text) {
        String[] parts = text.split(":", -1);
        return new SnapshotXids(
                (int) Long.parseLong(parts[1]),
                Arrays.stream(parts[2].split(",", -1))
                        .filter(id -> !id.isEmpty())
                        .map(id -> (int) Long.parseLong(id))
                        .collect(Collectors.toSet()));
    }

    boolean sees(int xid) {
        return xid - firstUnseen < 0 && !running.contains(xid);
    }
}
