package dev.tributary.testing.tds;

/** An error of SQL Server's, and how much it ends while XACT_ABORT is off. */
public final class SqlError extends RuntimeException {
    private final int number;
    private final int severity;
    private final Ends ends;

    enum Ends {
        STATEMENT,
        /** The rest of the batch or procedure, as a name that cannot be resolved does. */
        SCOPE,
        /** The batch too. */
        TRANSACTION,
        /** With the batch, since a transaction that cannot commit does not outlive it. */
        DOOMED_TRANSACTION,
        CONNECTION
    }

    SqlError(int number, Ends ends, String message) {
        this(number, 16, ends, message);
    }

    SqlError(int number, int severity, Ends ends, String message) {
        super(message, null, false, false);
        this.number = number;
        this.severity = severity;
        this.ends = ends;
    }

    /** One of those that come from the server's state, and not from a statement. */
    public static SqlError numbered(int number) {
        return switch (number) {
            case 1205 -> new SqlError(number, 13, Ends.TRANSACTION, "Transaction was chosen as the deadlock victim.");
            case 1222 -> new SqlError(number, Ends.STATEMENT, "Lock request time out period exceeded.");
            case 1105 -> new SqlError(number, 17, Ends.STATEMENT, "Could not allocate space: the filegroup is full.");
            case 9002 -> new SqlError(number, 17, Ends.TRANSACTION, "The transaction log for the database is full.");
            case 3930, 3931 ->
                new SqlError(number, Ends.DOOMED_TRANSACTION, "The current transaction cannot be committed.");
            default -> throw new IllegalArgumentException("error " + number);
        };
    }

    /** The server hangs up without a word. */
    public static SqlError lostConnection() {
        return new SqlError(0, Ends.CONNECTION, "");
    }

    static SqlError syntax(int number, String near) {
        return new SqlError(number, 15, Ends.SCOPE, "Incorrect syntax near '" + near + "'.");
    }

    boolean isLackOfSpace() {
        return severity == 17;
    }

    int number() {
        return number;
    }

    int severity() {
        return severity;
    }

    Ends ends() {
        return ends;
    }
}
