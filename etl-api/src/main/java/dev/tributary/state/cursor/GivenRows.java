package dev.tributary.state.cursor;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.Resources;
import dev.tributary.state.State;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * The rows that were in the window when the last run read it, each to be claimed once. As a state's data they are a
 * hash of their source's address, their {@link RowShape} and where it has free text, their number, the number of sums for each, and their {@link Fingerprints}.
 */
final class GivenRows implements AutoCloseable {
    /** A small window has sums enough to lose all its columns, and a large one enough to lose one. */
    private static final int SUMS_IN_ALL = 1 << 18;

    private static final int FEWEST_SUMS = 2;

    final int addressHash;
    final RowShape shape;
    private final RowShape.Fitting fitting;
    private final int[] lost;
    private final Fingerprints fingerprints;
    private final long count;
    private final HashCounts unclaimed;
    private boolean anyIsClaimed;

    /** Reads them, to be compared with rows of the {@code present} shape. */
    GivenRows(State state, RowShape present, Resources resources) {
        try {
            DataInputStream data = new DataInputStream(new BufferedInputStream(state.data()));
            addressHash = data.readInt();
            shape = RowShape.readFrom(data);
            fitting = shape.fitting(present, BitSet.valueOf(data.readNBytes(data.readInt())));
            lost = fitting.lost();
            fingerprints = new Fingerprints(shape.types());
            count = data.readLong();
            long[] sums = new long[data.readInt()];
            if (count > 0 && lost.length >= sums.length) {
                throw tooManyChanges(state, count, sums.length - 1);
            }
            unclaimed = new HashCounts(count, resources);
            for (long row = 0; row < count; row++) {
                long first = data.readLong();
                long second = data.readLong();
                for (int at = 0; at < sums.length; at++) {
                    sums[at] = data.readLong();
                }
                unclaimed.add(
                        lost.length == 0 ? first : Fingerprints.without(lost, sums), lost.length == 0 ? second : 0);
            }
        } catch (IOException | Mistake unreadable) {
            throw state.damaged("its data is not a cursor's");
        }
    }

    private RunFailure tooManyChanges(State state, long rows, int most) {
        return RunFailure.other(Wording.count(lost.length, "column") + " of " + state.name()
                + " have gone, or are no longer text, so the " + Wording.count(rows, "row")
                + " within its lag cannot be told from new ones. Change at most " + most
                + " for each run, or say where to go on with " + state.setCommand("VALUE") + ".");
    }

    /** Tells whether a row of the batch was given before, and if so counts it off. Ask once for each. */
    IntPredicate claims(Batch rows, List<RowFault> refused) {
        Batch fitted = fitting.apply(rows, refused);
        long[] words = new long[lost.length == 0 ? 2 : lost.length + 1];
        return row -> {
            if (lost.length > 0) {
                fingerprints.sum(fitted, row, words);
                return claim(Fingerprints.without(lost, words), 0);
            }
            fingerprints.hash(fitted, row, words);
            return claim(words[0], words[1]);
        };
    }

    private boolean claim(long first, long second) {
        boolean wasGiven = unclaimed.remove(first, second);
        anyIsClaimed |= wasGiven;
        return wasGiven;
    }

    /** Whether there were some, and none has been met again. */
    boolean areAllGone() {
        return count > 0 && !anyIsClaimed;
    }

    /** Replaces a state's data with rows, which are in the shape's types. */
    static void store(State state, int addressHash, RowShape shape, Iterable<Batch> batches) {
        long count = 0;
        BitSet freeText = new BitSet();
        for (Batch rows : batches) {
            count += rows.size();
            shape.findFreeText(rows, freeText);
        }
        Fingerprints fingerprints = new Fingerprints(shape.types());
        long[] halves = new long[2];
        long[] sums =
                new long[(int) Math.max(FEWEST_SUMS, Math.min(shape.parts().size(), SUMS_IN_ALL / (count + 1)))];
        try {
            DataOutputStream data = new DataOutputStream(new BufferedOutputStream(state.replaceData()));
            data.writeInt(addressHash);
            shape.writeTo(data);
            data.writeInt(freeText.toByteArray().length);
            data.write(freeText.toByteArray());
            data.writeLong(count);
            data.writeInt(sums.length);
            for (Batch rows : batches) {
                for (int row = 0; row < rows.size(); row++) {
                    fingerprints.hash(rows, row, halves);
                    fingerprints.sum(rows, row, sums);
                    data.writeLong(halves[0]);
                    data.writeLong(halves[1]);
                    for (long sum : sums) {
                        data.writeLong(sum);
                    }
                }
            }
            data.flush();
        } catch (IOException failure) {
            throw RunFailure.cannot("store the state of " + state.name(), failure);
        }
    }

    @Override
    public void close() {
        unclaimed.close();
    }
}
