package dev.tributary.runtime.sort;

import dev.tributary.data.Words;
import dev.tributary.data.key.Keys;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges runs through a tournament, in which each row meets one other for each level. Equal keys keep the order of their
 * runs, which makes the whole sort stable.
 */
final class MergedRun implements SortedRun, AutoCloseable {
    /** Each run has the block that is being read, and the next one loading. */
    static final int BLOCKS_PER_RUN = 2;

    private final RowLayout layout;
    private final int shared;
    private final Limits limits;
    private final Cursor[] cursors;
    /** The first word of each run's next key, which settles most matches. */
    private final long[] words;
    /** The run that lost each match. Match n is between the winners of 2n and 2n + 1, and the runs follow the matches. */
    private final int[] losers;

    private int winner;

    /** All the keys agree for {@code shared} bytes. */
    MergedRun(List<? extends SortedRun> runs, int shared, RowLayout layout, Resources resources) {
        this.layout = layout;
        this.shared = shared;
        limits = resources.limits();
        cursors = new Cursor[runs.size()];
        words = new long[cursors.length];
        losers = new int[cursors.length];
        Arrays.setAll(cursors, rank -> new Cursor(runs.get(rank), rank, resources.workAhead()));
        for (Cursor cursor : cursors) {
            cursor.nextBlock();
        }
        winner = play(1);
    }

    private int play(int match) {
        if (match >= cursors.length) {
            return match - cursors.length;
        }
        int first = play(2 * match);
        int second = play(2 * match + 1);
        boolean firstWins = cursors[first].isBefore(cursors[second]);
        losers[match] = firstWins ? second : first;
        return firstWins ? first : second;
    }

    @Override
    public @Nullable Loader next() {
        if (cursors[winner].hasEnded) {
            return null;
        }
        int room = Math.max(limits.batchBytes(), cursors[winner].rowLength);
        byte[] out = new byte[room + Words.PADDING];
        int length = 0;
        int rows = 0;
        for (; rows < limits.batchRows() && cursors[winner].fitsIn(room - length); rows++) {
            length += moveLeast(out, length);
        }
        RowBlock block = new RowBlock(out, length, rows);
        return new Loader(length, () -> block);
    }

    private int moveLeast(byte[] out, int at) {
        Cursor least = cursors[winner];
        int length = least.rowLength;
        System.arraycopy(least.bytes, least.row, out, at, length);
        least.nextRow();
        replay();
        return length;
    }

    /** Plays the last winner's matches again. Nobody can predict those, so the runs change places without a branch. */
    private void replay() {
        int run = winner;
        long word = words[run];
        for (int match = (cursors.length + run) >> 1; match > 0; match >>= 1) {
            int other = losers[match];
            long otherWord = words[other];
            int swap = otherWord < word ? run ^ other : 0;
            if (otherWord == word && cursors[other].isBefore(cursors[run])) {
                swap = run ^ other;
            }
            losers[match] = other ^ swap;
            run ^= swap;
            word = Math.min(word, otherWord);
        }
        winner = run;
    }

    /** Waits for the blocks that are loading. */
    void settle() {
        for (Cursor cursor : cursors) {
            cursor.loading.settle();
        }
    }

    @Override
    public void close() {
        for (Cursor cursor : cursors) {
            cursor.loading.close();
        }
    }

    private final class Cursor {
        private final SortedRun run;
        private final int rank;
        private final WorkAhead<RowBlock> loading;
        private byte[] bytes = new byte[0];
        private int end;
        private int row;
        private int rowLength;
        private boolean hasEnded;

        Cursor(SortedRun run, int rank, WorkAhead<RowBlock> loading) {
            this.run = run;
            this.rank = rank;
            this.loading = loading;
            loadAhead();
        }

        boolean fitsIn(int room) {
            return !hasEnded && rowLength <= room;
        }

        void nextRow() {
            row += rowLength;
            if (row == end) {
                nextBlock();
            } else {
                readRow();
            }
        }

        void nextBlock() {
            if (loading.isEmpty()) {
                hasEnded = true;
                words[rank] = Long.MAX_VALUE;
                return;
            }
            RowBlock block = loading.take();
            loadAhead();
            bytes = block.bytes();
            end = block.length();
            row = 0;
            readRow();
        }

        boolean isBefore(Cursor other) {
            if (hasEnded || other.hasEnded) {
                return !hasEnded;
            }
            int key = layout.firstBytesOffset() + shared;
            int order = Keys.compare(
                    bytes, row + key, layout.firstBytesLength(bytes, row) - shared, other.bytes, other.row + key);
            return order == 0 ? rank < other.rank : order < 0;
        }

        private void readRow() {
            rowLength = layout.rowLength(bytes, row);
            words[rank] = RadixSort.wordAt(bytes, row + layout.firstBytesOffset() + shared);
        }

        private void loadAhead() {
            Loader loader = run.next();
            if (loader != null) {
                loading.submit(loader.length(), loader.block());
            }
        }
    }
}
