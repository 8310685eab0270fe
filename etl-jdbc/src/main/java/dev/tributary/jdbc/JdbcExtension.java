package dev.tributary.jdbc;

import dev.tributary.jdbc.connection.JdbcConnection;
import dev.tributary.jdbc.replicate.Replicate;
import dev.tributary.jdbc.scd.Scd;
import dev.tributary.jdbc.source.JdbcSource;
import dev.tributary.jdbc.task.SqlTask;
import dev.tributary.jdbc.write.JdbcDestination;
import dev.tributary.jdbc.write.SqlCommand;
import dev.tributary.plan.Extension;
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
                Scd.class,
                Replicate.class);
    }
}
