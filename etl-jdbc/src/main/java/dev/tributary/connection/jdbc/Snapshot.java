package dev.tributary.connection.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** One moment of a database, which the transaction of a connection holds. */
interface Snapshot {
    /** Whether other connections can read the same moment. Otherwise all readers use the one that holds it. */
    default boolean canBeJoined() {
        return false;
    }

    /** Has a connection with no transaction yet read this moment. */
    default void join(Connection other) throws SQLException {
        throw new UnsupportedOperationException("this snapshot cannot be joined");
    }

    /** Gives the connection its old settings back, once its transaction has been rolled back. */
    default void end() throws SQLException {}

    /** For a database where an isolation level gives one. */
    static Snapshot atLevel(int level, Connection connection) throws SQLException {
        int usual = connection.getTransactionIsolation();
        connection.setTransactionIsolation(level);
        return new Snapshot() {
            @Override
            public void end() throws SQLException {
                connection.setTransactionIsolation(usual);
            }
        };
    }
}
