package dev.tributary.jdbc.dialect;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.dialect.Dialect.ErrorKind;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Tells whether a driver's exception is about the row, the transaction or the connection, and words it. */
public final class SqlErrors {
    private final List<Rule> rules = new ArrayList<>();
    private BiFunction<SQLException, String, String> rewording = (failure, reason) -> reason;

    private record Rule(ErrorKind kind, Predicate<SQLException> matches) {}

    /** An error after which a transaction cannot go on, so that no row can be set aside. Its message says why. */
    public static final class TransactionEnded extends SQLException {
        private final SQLException error;

        public TransactionEnded(SQLException error, String why) {
            super(why);
            this.error = error;
        }
    }

    /** The first rule that matches decides. It is given the {@link #innermost} exception. */
    public void classify(ErrorKind kind, Predicate<SQLException> matches) {
        rules.add(new Rule(kind, matches));
    }

    /** Has a dialect take the noise out of each {@link #reason}, or add advice. */
    public void reword(BiFunction<SQLException, String, String> better) {
        rewording = better;
    }

    /** The database's own words, on one line and without a full stop. */
    public String reason(SQLException failure) {
        String line = String.valueOf(innermost(failure).getMessage()).replaceAll("[\\s\\p{Cntrl}]+", " ");
        return rewording.apply(innermost(failure), line.replaceFirst("[ .;]+$", ""));
    }

    /** The dialect's rules come first, and then the standard's. A spent sequence is not about the row. */
    public ErrorKind kindOf(SQLException failure) {
        SQLException error = innermost(failure);
        if (hasState(error, "08") || failure instanceof SQLRecoverableException) {
            return ErrorKind.LOST_CONNECTION;
        }
        boolean isRefusal = hasState(error, "22", "23", "27", "44", "45") && !hasState(error, "2200H");
        return rules.stream()
                .filter(rule -> rule.matches.test(error))
                .map(Rule::kind)
                .findFirst()
                .orElse(isRefusal ? ErrorKind.REFUSAL : ErrorKind.OTHER);
    }

    public boolean isRefusal(SQLException failure) {
        return kindOf(failure) == ErrorKind.REFUSAL;
    }

    public boolean isLostConnection(SQLException failure) {
        return kindOf(failure) == ErrorKind.LOST_CONNECTION;
    }

    /** A lost connection, a lock timeout or a deadlock must end the task, since no other way of asking would avoid it. */
    public boolean isFatal(SQLException failure) {
        return isLostConnection(failure) || kindOf(failure) == ErrorKind.LOCK_TIMEOUT || gaveWay(failure);
    }

    private static boolean gaveWay(SQLException failure) {
        return hasState(innermost(failure), "40");
    }

    /** What to throw for it; {@code action} reads like "read table Orders". */
    public RunFailure failure(String action, SQLException thrown, String database) {
        SQLException cause = thrown instanceof TransactionEnded ended ? ended.error : thrown;
        OutOfMemoryError full = ExceptionUtils.throwableOfType(cause, OutOfMemoryError.class);
        if (full != null) {
            return RunFailure.outOfMemory(full, "the driver to " + action);
        }
        String cannot = "cannot " + action + ": ";
        if (isLostConnection(cause)) {
            String lost = "the connection to " + database + " was lost (" + reason(cause) + "). ";
            return new RunFailure(
                    RunFailure.Kind.CONNECTION,
                    null,
                    cannot + lost + "Check the server and the network, and run again.");
        }
        String message = cannot + reason(cause) + ".";
        if (kindOf(cause) == ErrorKind.LOCK_TIMEOUT) {
            return RunFailure.other(
                    message
                            + " Another connection holds a lock. If two jdbc-connections of this package reach the database, use one; otherwise add retries.");
        }
        if (gaveWay(cause)) {
            return RunFailure.other(message
                    + " The database gave way to another transaction, so running again may succeed: add retries.");
        }
        message += thrown instanceof TransactionEnded ? " " + thrown.getMessage() : "";
        return isRefusal(cause) ? RunFailure.data(null, message) : RunFailure.other(message);
    }

    public static boolean hasState(SQLException failure, String... prefixes) {
        return Stream.of(prefixes).anyMatch(String.valueOf(failure.getSQLState())::startsWith);
    }

    /** A batch's own exception may only say that it failed. */
    private static SQLException innermost(SQLException failure) {
        if (!(failure instanceof BatchUpdateException)) {
            return failure;
        }
        SQLException next = failure.getNextException();
        return next != null ? next : failure.getCause() instanceof SQLException cause ? cause : failure;
    }
}
