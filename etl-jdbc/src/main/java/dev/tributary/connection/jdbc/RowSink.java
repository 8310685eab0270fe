package dev.tributary.connection.jdbc;

import dev.tributary.data.Batch;
import java.sql.SQLException;

/** A way to send rows to a table. Whoever uses it sets a savepoint first, and returns to that if it fails. */
public interface RowSink extends AutoCloseable {
    /** The rows may not have been judged until {@link #flush}, and the connection is busy until then. */
    void add(Batch rows) throws SQLException;

    default void flush() throws SQLException {}

    /** Frees the connection, and drops what was not flushed. It does not throw, and the sink may be used again. */
    @Override
    default void close() {}
}
