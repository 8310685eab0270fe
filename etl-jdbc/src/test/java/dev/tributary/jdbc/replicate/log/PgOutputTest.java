package dev.tributary.jdbc.replicate.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PgOutputTest {
    private static ByteBuffer begin(long commit, long xid) {
        return ByteBuffer.allocate(21)
                .put((byte) 'B')
                .putLong(commit)
                .putLong(0)
                .putInt((int) xid)
                .flip();
    }

    @Test
    void findsTheFirstCommitThatTheSnapshotDoesNotSeeWhileIdsWrapRound() {
        long wrap = 5L << 32;
        SnapshotXids snapshot = SnapshotXids.parse((wrap - 9) + ":" + (wrap + 9) + ":" + (wrap - 9) + "," + (wrap + 4));
        PgOutput decoder = new PgOutput(Map.of(), snapshot);
        decoder.accept(begin(100, wrap - 8));
        decoder.accept(begin(200, wrap + 8));
        assertThat(decoder.firstUnseenCommit()).isEqualTo(Long.MAX_VALUE);
        decoder.accept(begin(300, wrap - 9));
        decoder.accept(begin(400, wrap + 9));
        assertThat(decoder.firstUnseenCommit()).isEqualTo(300);
        assertThat(snapshot.sees((int) (wrap + 9))).isFalse();
    }
}
