package dev.tributary.component.jdbc;

import dev.tributary.connection.jdbc.FlowConnection;
import dev.tributary.connection.jdbc.Table;

/** A writer that can tell a later {@code replace} what it would wipe out. */
public interface TableChanger extends FlowConnection.Writer {
    boolean mayHaveWritten(Table table);

    @Override
    default void pause() {}
}
