package dev.tributary.jdbc.dialect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Short statements of our own, and the ends of any statement. */
public final class Sql {
    private Sql() {}

    /** Work that a driver may refuse. */
    public interface Call<T, R> {
        R apply(T argument) throws SQLException;
    }

    /** The same, with no result. */
    public interface Step {
        void run() throws SQLException;
    }

    public static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Reads every row of a small result. */
    public static <T> List<T> list(
            Connection connection, String sql, Call<ResultSet, T> reader, @Nullable String... values)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int at = 0; at < values.length; at++) {
                statement.setString(at + 1, values[at]);
            }
            return list(statement.executeQuery(), reader);
        }
    }

    /** Reads every row, and closes the result. */
    public static <T> List<T> list(ResultSet rows, Call<ResultSet, T> reader) throws SQLException {
        try (rows) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(reader.apply(rows));
            }
            return all;
        }
    }

    /** The first column of every row. */
    public static List<String> texts(Connection connection, String sql, @Nullable String... values)
            throws SQLException {
        return list(connection, sql, row -> row.getString(1), values);
    }

    /** The one number that a query gives. */
    public static long number(Connection connection, String sql) throws SQLException {
        return list(connection, sql, row -> row.getLong(1)).get(0);
    }

    /** Ends a call, a statement or a connection that may have ended already. The next use of a connection tells whether it is lost. */
    public static void endQuietly(@Nullable AutoCloseable ending) {
        try {
            if (ending != null) {
                ending.close();
            }
        } catch (Exception broken) {
            // The server frees whatever a lost connection held.
        }
    }

    public static boolean hasRows(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setMaxRows(1);
            try (ResultSet rows = statement.executeQuery(sql)) {
                return rows.next();
            }
        }
    }
}
