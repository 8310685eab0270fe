package dev.tributary.connection.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** An exported snapshot, so that each reader keeps a connection, and a COPY, of its own. */
record PostgresSnapshot(String id) implements Snapshot {
    private static final String BEGIN = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY";

    static Snapshot begin(Connection connection) throws SQLException {
        Sql.execute(connection, BEGIN);
        return new PostgresSnapshot(
                Sql.texts(connection, "SELECT pg_export_snapshot()").get(0));
    }

    @Override
    public boolean canBeJoined() {
        return true;
    }

    @Override
    public void join(Connection other) throws SQLException {
        Sql.execute(other, BEGIN + "; SET TRANSACTION SNAPSHOT '" + id + "'");
    }
}
