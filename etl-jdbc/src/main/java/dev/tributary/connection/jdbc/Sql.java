package dev.tributary.connection.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Short statements of our own. */
public final class Sql {
    private Sql() {}

    public static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Reads every row of a small result. */
    public static <T> List<T> list(
            Connection connection, String sql, SqlFunction<ResultSet, T> reader, String... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int at = 0; at < values.length; at++) {
                statement.setString(at + 1, values[at]);
            }
            return list(statement.executeQuery(), reader);
        }
    }

    /** Reads every row, and closes the result. */
    public static <T> List<T> list(ResultSet rows, SqlFunction<ResultSet, T> reader) throws SQLException {
        try (rows) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(reader.apply(rows));
            }
            return all;
        }
    }

    /** The first column of every row. */
    public static List<String> texts(Connection connection, String sql, String... values) throws SQLException {
        return list(connection, sql, row -> row.getString(1), values);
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
