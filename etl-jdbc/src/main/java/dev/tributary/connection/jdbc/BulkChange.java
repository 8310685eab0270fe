package dev.tributary.connection.jdbc;

import dev.tributary.data.Batch;
import java.sql.SQLException;

/** Updates or deletes by many keys in one statement, with the result that a statement for each would have. */
public interface BulkChange {
    /**
     * Takes the new values, and then the key, which no two of the rows may share. Returns how many of the table's rows
     * each of them met.
     */
    int[] run(Batch rows) throws SQLException;
}
