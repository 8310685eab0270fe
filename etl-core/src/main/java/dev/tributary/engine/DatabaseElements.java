package dev.tributary.engine;

import dev.tributary.component.jdbc.JdbcDestination;
import dev.tributary.component.jdbc.JdbcSource;
import dev.tributary.connection.jdbc.JdbcConnection;
import dev.tributary.task.sql.SqlTask;
import java.util.List;

/** The elements that read and write databases. */
final class DatabaseElements {
    static final List<Class<? extends Record>> ALL =
            List.of(JdbcConnection.class, JdbcSource.class, JdbcDestination.class, SqlTask.class);

    private DatabaseElements() {}
}
