package dev.tributary.component.aggregate.fold;

/**
 * Says when rows should go round the hash tables. Their groups have to be sorted anyway, so tables that make a group of
 * nearly every row only add cache misses. They are tried again from time to time, each time for longer.
 */
final class Bypass {
    private static final int BATCHES_IN_THE_FIRST_TRIAL = 16;

    /** With fewer repeats than one row in this many, it takes that many trials' rows for tables to begin to pay. */
    private static final int RARE = 32;

    private long trialRows;
    private long toPass;

    Bypass(int batchRows) {
        trialRows = (long) BATCHES_IN_THE_FIRST_TRIAL * batchRows;
    }

    /** Opens if the tables have had their trial and failed it. */
    boolean opensFor(Tables tables) {
        long tried = tables.rowCount();
        if (tables.isDense() || tried < trialRows || tried - tables.groupCount() >= tried / RARE) {
            return false;
        }
        toPass = RARE * trialRows;
        trialRows *= 2;
        return true;
    }

    boolean isOpen() {
        return toPass > 0;
    }

    void pass(int rows) {
        toPass -= rows;
    }
}
