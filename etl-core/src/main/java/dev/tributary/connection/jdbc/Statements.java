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
}
