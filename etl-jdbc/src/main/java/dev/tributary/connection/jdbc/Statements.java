package dev.tributary.connection.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The ends of statements. Closing is for an operator's {@code close}, which must not throw. */
public final class Statements {
    private Statements() {}

    /**
     * Takes every result of a call, since a later statement of a batch reports its failure only then. Returns the sum of
     * the counts, and of what {@code reader} makes of each set of rows.
     */
    public static long drain(
            Statement statement, boolean beginsWithRows, Dialect dialect, SqlFunction<ResultSet, Long> reader)
            throws SQLException {
        long sum = 0;
        int count = 0;
        for (boolean isRows = beginsWithRows;
                isRows || (count = statement.getUpdateCount()) >= 0;
                isRows = statement.getMoreResults()) {
            sum += isRows ? reader.apply(statement.getResultSet()) : count;
            if (!dialect.givesManyResults()) {
                break;
            }
        }
        return sum;
    }

    public static void closeQuietly(@Nullable Statement statement) {
        try {
            if (statement != null) {
                statement.close();
            }
        } catch (SQLException broken) {
            // The next use of the connection tells whether it is lost.
        }
    }

    /** Closes a query. One with rows to go is cancelled first, since some drivers would read them all in order to close. */
    public static void abandon(@Nullable Statement query, boolean exhausted) {
        try (query) {
            if (query != null && !exhausted) {
                query.cancel();
            }
        } catch (SQLException broken) {
            // Giving the connection back finds that out, and discards it.
        }
    }
}
