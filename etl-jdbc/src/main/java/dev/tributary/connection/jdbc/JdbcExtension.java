package dev.tributary.connection.jdbc;

import dev.tributary.component.jdbc.JdbcDestination;
import dev.tributary.component.jdbc.JdbcSource;
import dev.tributary.component.jdbc.SqlCommand;
import dev.tributary.component.scd.Scd;
import dev.tributary.plan.Extension;
import dev.tributary.task.sql.SqlTask;
import java.util.List;

/** Databases, through JDBC. */
public final class JdbcExtension implements Extension {
    @Override
    public List<Class<? extends Record>> elements() {
        return List.of(
                JdbcConnection.class,
                JdbcSource.class,
                JdbcDestination.class,
                SqlTask.class,
                SqlCommand.class,
                Scd.class);
    }
}
