package dev.tributary.jdbc.dialect;

import dev.tributary.diagnostic.RunFailure;
import java.sql.SQLException;

/** Tells whether a procedure has ended a transaction behind our back. */
public interface TransactionCheck {
    /** For a database where no procedure could. */
    TransactionCheck NONE = () -> true;

    /** False if the transaction may have ended, in the way that is being followed. */
    boolean isWhole() throws SQLException;

    /** A commit would otherwise succeed, with only the work since the transaction ended. */
    default void requireWhole(String database) throws SQLException {
        if (!isWhole()) {
            throw RunFailure.other(
                            "cannot commit to " + database
                                    + ": a procedure or a trigger ended the transaction without an error, so rows that were sent before that may be gone. Have it pass its errors on, and leave ROLLBACK and COMMIT to its caller.")
                    .perhapsDone(" Whatever it committed stays.");
        }
    }

    /** Another try would repeat what a procedure has committed. That is assumed if the connection is past asking. */
    default RunFailure withWhatStands(RunFailure failure) {
        try {
            if (!failure.canBeTriedAgain() || isWhole()) {
                return failure;
            }
        } catch (SQLException unknown) {
            // It may have, then.
        }
        return failure.perhapsDone(" A procedure may have committed before that, and what it committed stays.");
    }
}
