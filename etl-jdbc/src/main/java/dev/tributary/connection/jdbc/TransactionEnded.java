package dev.tributary.connection.jdbc;

import java.sql.SQLException;

/** An error after which a transaction cannot go on, so that no row can be set aside. Its message says why. */
public final class TransactionEnded extends SQLException {
    private final SQLException error;

    private TransactionEnded(SQLException error, String why) {
        super(why);
        this.error = error;
    }

    /** The savepoint from before the error is gone. */
    public static TransactionEnded by(SQLException error) {
        return new TransactionEnded(
                error,
                "That ended the whole transaction, as a ROLLBACK in a trigger or a procedure does, so no row can be set aside. Take such rows out before this step, or have the database refuse them without that.");
    }

    public static TransactionEnded forLackOfSavepoints(SQLException error) {
        return new TransactionEnded(
                error,
                "This database has no savepoints, so a row that it refuses cannot be set aside. Take such rows out before this step.");
    }

    SQLException error() {
        return error;
    }
}
