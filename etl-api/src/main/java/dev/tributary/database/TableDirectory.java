package dev.tributary.database;

import dev.tributary.plan.Binder;
import dev.tributary.plan.Connection;
import dev.tributary.spec.Element;
import java.util.List;

/** A connection that can list its tables, for a tool that writes a package. */
@Element("jdbc-connection")
public interface TableDirectory extends Connection {
    /**
     * Those that hold rows of the user's. It creates no database, if the binder only {@link Binder#mayConnect}.
     *
     * @throws dev.tributary.diagnostic.RunFailure if the database cannot be reached
     */
    List<Entry> tables(Binder binder);

    /**
     * A table.
     *
     * @param schema empty if the table is found without one
     * @param columns only for a table that is found without a schema
     */
    record Entry(String schema, String name, boolean hasKey, List<Field> columns) {}

    /** A column. It is stamped if the database itself sets it to the time of each insert and update. */
    record Field(String name, boolean isTimestamp, boolean nullable, boolean isStamped) {}
}
