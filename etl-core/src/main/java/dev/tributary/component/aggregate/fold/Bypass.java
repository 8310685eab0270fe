package dev.tributary.component.aggregate.fold;

/**
 * Says when rows should go round a hash table. Its groups have to be sorted anyway, so one that makes a group of nearly
 * every row only adds cache misses. The table is tried again from time to time, each time for longer.
 */
final class Bypass {
    private static final int BATCHES_IN_THE_FIRST_TRIAL = 16;

    /** With fewer repeats than one row in this many, it takes that many trials' rows for the table to begin to pay. */
    private static final int RARE = 32;

    private long trialRows;
    private long tried;
    private long toPass;

    Bypass(int batchRows) {
        trialRows = (long) BATCHES_IN_THE_FIRST_TRIAL * batchRows;
    }

    /** Whether these rows go round. */
    boolean takes(int rows) {
        boolean isOpen = toPass > 0;
        toPass -= isOpen ? rows : 0;
        return isOpen;
    }

    /** Notes rows that went into the table. Returns true if those that follow will go round it. */
    boolean opensAfter(int rows, int groups) {
        boolean endsTrial = tried < trialRows && tried + rows >= trialRows;
        tried += rows;
        if (endsTrial && tried - groups < tried / RARE) {
            toPass = RARE * trialRows;
            trialRows *= 2;
        }
        return toPass > 0;
    }

    void tableWasEmptied() {
        tried = 0;
    }
}
