package dev.tributary.openlineage;

import dev.tributary.runtime.commit.LongTransaction;
import dev.tributary.runtime.commit.Resource;
import java.util.ArrayDeque;
import java.util.Deque;

/** The runs that have ended well within a sequence's transaction. They complete if that commits, and abort if not. */
final class UncommittedRuns implements LongTransaction.Member, Resource.Passive {
    private final Outbox outbox;
    /** In the order of their ends, and so the deepest last. */
    private final Deque<Held> runs = new ArrayDeque<>();

    private long bytes;

    private static final class Held {
        final byte[] complete;
        final byte[] abort;
        int depth;

        Held(byte[] complete, byte[] abort, int depth) {
            this.complete = complete;
            this.abort = abort;
            this.depth = depth;
        }
    }

    private UncommittedRuns(Outbox outbox) {
        this.outbox = outbox;
    }

    static void hold(byte[] complete, byte[] abort, LongTransaction transaction, Outbox outbox) {
        UncommittedRuns all =
                transaction.enlist(UncommittedRuns.class, UncommittedRuns.class, () -> new UncommittedRuns(outbox));
        if (all.bytes > Outbox.MOST_BYTES) {
            outbox.warn("one transaction has more data flows than can wait for its commit.");
        } else {
            all.bytes += complete.length + abort.length;
            all.runs.add(new Held(complete, abort, transaction.depth()));
        }
    }

    @Override
    public void keep(int depth) {
        runs.forEach(run -> run.depth = Math.min(run.depth, depth - 1));
    }

    @Override
    public void undo(int depth) {
        while (!runs.isEmpty() && runs.getLast().depth >= depth) {
            outbox.add(runs.removeLast().abort);
        }
    }

    @Override
    public String describe() {
        return "lineage";
    }

    @Override
    public void commit() {
        while (!runs.isEmpty()) {
            outbox.add(runs.removeFirst().complete);
        }
    }

    @Override
    public void close() {
        undo(0);
    }
}
