package dev.tributary.connection.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Gets one column's value from the current row. {@link Dialect#getter} has the one for each column. */
public interface Getter {
    @Nullable
    Object apply(ResultSet rows) throws SQLException;
}
