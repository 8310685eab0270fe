package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Log;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Transactions on SQLite. */
final class SqliteTransactions extends Transactions {
    @Override
    boolean seesLaterCommits() {
        return false;
    }

    /** Every transaction is one. */
    @Override
    Optional<Snapshot> beginSnapshot(Connection connection, Log log) {
        return Optional.of(new Snapshot() {});
    }

    @Override
    boolean undoesDefinitions() {
        return true;
    }

    @Override
    public void release(Savepoint mark, Connection connection) throws SQLException {
        connection.releaseSavepoint(mark);
    }

    /** SQLite has no way to make a deferred key immediate. */
    @Override
    Map<String, Long> orphans(Connection connection) throws SQLException {
        String sql =
                "SELECT t.name || ' that refer to no row of ' || k.parent, count(*) FROM (SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%INITIALLY%DEFERRED%'"
                        + " AND (SELECT foreign_keys FROM pragma_foreign_keys) LIMIT -1) t CROSS JOIN pragma_foreign_key_check(t.name) k GROUP BY 1";
        return Sql.list(connection, sql, row -> Map.entry(row.getString(1), row.getLong(2))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
