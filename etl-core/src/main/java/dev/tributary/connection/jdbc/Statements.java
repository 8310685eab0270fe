package dev.tributary.connection.jdbc;

import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** For an operator's {@code close}, which must not throw. */
public final class Statements {
    private Statements() {}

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
