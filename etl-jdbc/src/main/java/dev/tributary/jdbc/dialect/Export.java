package dev.tributary.jdbc.dialect;

import dev.tributary.data.Batch;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result that the server sends as text without waiting to be asked, so that it works while we do. */
public interface Export extends AutoCloseable {
    /** Those of the result. */
    List<DbColumn> columns();

    /** Whether the column's text, read as its own type, is what {@link TypeMapping#getter} would give. */
    boolean spells(DbColumn column);

    interface Lines {
        int bytes();

        /** A column of text for each of the result's. Any thread may call it, once. */
        Batch split();
    }

    /** The next rows, or null at the end. */
    @Nullable
    Lines next() throws SQLException;

    /** Asks the server to stop. Safe for any thread. */
    void cancel() throws SQLException;

    /** With rows to go, this drops the connection. It does not throw. */
    @Override
    void close();
}
