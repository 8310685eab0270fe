package dev.tributary.connection.jdbc;

import java.sql.SQLException;

/** Work that a driver may refuse. */
public interface SqlFunction<T, R> {
    R apply(T argument) throws SQLException;
}
