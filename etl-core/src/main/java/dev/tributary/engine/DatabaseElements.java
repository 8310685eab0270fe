package dev.tributary.engine;

import dev.tributary.connection.jdbc.JdbcConnection;
import java.util.List;

/** The elements that read and write databases. */
final class DatabaseElements {
    static final List<Class<? extends Record>> ALL = List.of(JdbcConnection.class);

    private DatabaseElements() {}
}
