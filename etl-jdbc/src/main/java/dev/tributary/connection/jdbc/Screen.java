package dev.tributary.connection.jdbc;

import dev.tributary.data.Batch;
import java.sql.SQLException;
import java.util.List;

/**
 * Finds the rows that a table would refuse without sending them, for a database that cannot undo a refusal. Whatever it
 * misses ends the flow.
 */
public interface Screen {
    /** The columns of the rows, and those of them that are inserted, updated and looked for. A deletion has only a key. */
    record Columns(List<Target> all, List<Target> inserted, List<Target> updated, List<Target> key) {}

    /** One that is not {@code certain} depends on the rows before it, and has to be screened again once they are in. */
    record Suspect(int row, SQLException reason, boolean certain) {}

    /** In the order of the rows, and at most one for each. The table takes all the others. */
    List<Suspect> suspects(Batch rows) throws SQLException;
}
