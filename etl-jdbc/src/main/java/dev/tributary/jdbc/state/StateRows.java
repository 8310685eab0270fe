package dev.tributary.jdbc.state;

import static java.util.Objects.requireNonNullElse;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.runtime.TaskThread;
import dev.tributary.state.StateStore;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link StateTable}, on one connection. An entry's head is its part 0. Each write gives that a new random
 * revision, which stands in for its text in the compare-and-set, since some databases cannot compare long text.
 *
 * <p>Rows are changed only by their whole key. For a range, InnoDB would lock the gaps and the next entry's head too.
 */
public record StateRows(Table table, Connection connection, JdbcDialect dialect) {
    private static final String OF_ENTRY = " WHERE environment = ? AND package_name = ? AND entry_name = ?";
    private static final String OF_ROW = OF_ENTRY + " AND part_number = ?";
    private static final String HEAD = "SELECT environment, package_name, entry_name, revision, content FROM ";
    private static final int PARTS_IN_A_BATCH = 16;

    private record Head(StateStore.Key key, int revision, String text) {
        static Head of(ResultSet row) throws SQLException {
            StateStore.Key key = new StateStore.Key(row.getString(1), row.getString(2), row.getString(3));
            return new Head(key, row.getInt(4), requireNonNullElse(row.getString(5), ""));
        }
    }

    public Map<StateStore.Key, String> heads(String environment) throws SQLException {
        String sql =
                HEAD + table.sql() + " WHERE environment = ? AND part_number = 0 ORDER BY package_name, entry_name";
        Map<StateStore.Key, String> heads = new LinkedHashMap<>();
        for (Head head : Sql.list(connection, sql, Head::of, environment)) {
            if (head.key.environment().equals(environment)) {
                heads.put(head.key, head.text);
            }
        }
        return heads;
    }

    public @Nullable String head(StateStore.Key key) throws SQLException {
        Head head = find(key);
        return head == null ? null : head.text;
    }

    private @Nullable Head find(StateStore.Key key) throws SQLException {
        List<Head> found = list(HEAD + table.sql() + OF_ENTRY + " AND part_number = 0", key, Head::of);
        for (Head head : found) {
            if (!head.key.equals(key)) {
                throw new Mistake(table + " ignores letter case, and so cannot tell " + pathOf(key) + " from "
                        + pathOf(head.key) + ", which it holds. Use one spelling, or names that differ in more.");
            }
        }
        if (found.size() > 1) {
            throw new Mistake(
                    table + " holds " + pathOf(key)
                            + " twice, since it does not enforce its key. Two first runs may both have loaded the rows: check them, and delete one of its rows.");
        }
        return found.isEmpty() ? null : found.get(0);
    }

    private static String pathOf(StateStore.Key key) {
        return key.environment() + "/" + key.packageName() + "/" + key.name();
    }

    public void readParts(StateStore.Key key, Consumer<String> reader) throws SQLException {
        String sql = "SELECT content FROM " + table.sql() + OF_ENTRY + " AND part_number > 0 ORDER BY part_number";
        try (PreparedStatement query = dialect.prepareQuery(sql, connection);
                ResultSet parts = bind(query, 0, key).executeQuery()) {
            while (parts.next()) {
                reader.accept(requireNonNullElse(parts.getString(1), ""));
            }
        }
    }

    /** Throws unless this user may change the rows, and a rollback would undo that. It changes none. */
    public void requireWritable() throws SQLException {
        dialect.rulesOf(table, connection).requireTransactions();
        Sql.execute(connection, "INSERT INTO " + table.sql() + " SELECT * FROM " + table.sql() + " WHERE 1 = 0");
        Sql.execute(connection, "UPDATE " + table.sql() + " SET revision = 0 WHERE 1 = 0");
        Sql.execute(connection, "DELETE FROM " + table.sql() + " WHERE 1 = 0");
    }

    /** Returns false if the head is not the one expected. It first waits for any transaction that is changing that. */
    public boolean write(
            StateStore.Key key, @Nullable String expected, String head, int keptParts, Iterator<String> parts)
            throws SQLException {
        Head old = find(key);
        if (!Objects.equals(expected, old == null ? null : old.text)) {
            return false;
        }
        dialect.rulesOf(table, connection).requireTransactions();
        int revision = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
        if (old == null ? !insertHead(key, revision, head) : !updateHead(old, revision, head)) {
            return false;
        }
        deleteAfter(key, keptParts);
        insert(key, keptParts + 1, revision, parts);
        return true;
    }

    private boolean insertHead(StateStore.Key key, int revision, String text) throws SQLException {
        StateTable.requireKey(table, connection);
        try {
            insert(key, 0, revision, List.of(text).iterator());
            return true;
        } catch (SQLException failure) {
            // A value that does not fit is no sign of another run.
            if (dialect.errors().isRefusal(failure)
                    && !String.valueOf(failure.getSQLState()).startsWith("22")) {
                return false;
            }
            throw failure;
        }
    }

    private boolean updateHead(Head old, int revision, String text) throws SQLException {
        String sql = "UPDATE " + table.sql() + " SET revision = ?, content = ?" + OF_ROW + " AND revision = ?";
        try (PreparedStatement update = connection.prepareStatement(sql)) {
            update.setInt(1, revision);
            update.setString(2, text);
            bind(update, 2, old.key).setInt(6, 0);
            update.setInt(7, old.revision);
            return update.executeUpdate() == 1;
        }
    }

    private void insert(StateStore.Key key, int first, int revision, Iterator<String> lines) throws SQLException {
        String sql = "INSERT INTO " + table.sql() + " (" + StateTable.COLUMNS + ") VALUES (?, ?, ?, ?, ?, ?)";
        try (PreparedStatement insert = connection.prepareStatement(sql)) {
            for (int part = first; lines.hasNext(); part++) {
                bind(insert, 0, key).setInt(4, part);
                insert.setInt(5, revision);
                insert.setString(6, lines.next());
                insert.addBatch();
                if (part % PARTS_IN_A_BATCH == 0 || !lines.hasNext()) {
                    TaskThread.stopIfCancelled();
                    insert.executeBatch();
                }
            }
        }
    }

    public void delete(StateStore.Key key) throws SQLException {
        if (find(key) != null) {
            deleteAfter(key, -1);
        }
    }

    private void deleteAfter(StateStore.Key key, int last) throws SQLException {
        String sql = "SELECT part_number FROM " + table.sql() + OF_ENTRY + " AND part_number > " + last;
        List<Integer> parts = list(sql + " ORDER BY part_number", key, row -> row.getInt(1));
        if (parts.isEmpty()) {
            return;
        }
        try (PreparedStatement delete = connection.prepareStatement("DELETE FROM " + table.sql() + OF_ROW)) {
            for (int part : parts) {
                bind(delete, 0, key).setInt(4, part);
                delete.addBatch();
            }
            delete.executeBatch();
        }
    }

    private <T> List<T> list(String sql, StateStore.Key key, Sql.Call<ResultSet, T> reader) throws SQLException {
        return Sql.list(connection, sql, reader, key.environment(), key.packageName(), key.name());
    }

    private static PreparedStatement bind(PreparedStatement statement, int before, StateStore.Key key)
            throws SQLException {
        statement.setString(before + 1, key.environment());
        statement.setString(before + 2, key.packageName());
        statement.setString(before + 3, key.name());
        return statement;
    }
}
