package dev.tributary.jdbc.write;

import dev.tributary.data.Batch;
import dev.tributary.jdbc.dialect.Setter;
import dev.tributary.jdbc.dialect.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that is run once for each row, in batches. */
final class RowStatement implements AutoCloseable {
    private final Connection connection;
    private final String sql;
    private final int[] columns;
    private final Sql.Call<PreparedStatement, List<Setter>> findSetters;
    private @Nullable PreparedStatement statement;
    private @Nullable List<Setter> setters;

    /** {@code columns} has the index in a batch of each parameter's values. The setters are asked for once. */
    RowStatement(
            Connection connection, String sql, int[] columns, Sql.Call<PreparedStatement, List<Setter>> findSetters) {
        this.connection = connection;
        this.sql = sql;
        this.columns = columns;
        this.findSetters = findSetters;
    }

    /** Returns how many of the table's rows each of these met. */
    int[] run(Batch rows) throws SQLException {
        for (int row = 0; row < rows.size(); row++) {
            bind(rows, row).addBatch();
        }
        return statement == null ? new int[0] : statement.executeBatch();
    }

    PreparedStatement bind(Batch rows, int row) throws SQLException {
        if (statement == null) {
            statement = connection.prepareStatement(sql);
        }
        if (setters == null) {
            setters = findSetters.apply(statement);
        }
        for (int at = 0; at < columns.length; at++) {
            setters.get(at).set(statement, at + 1, rows.column(columns[at]), row);
        }
        return statement;
    }

    /** It is prepared anew if it is run again, since not every driver's statement survives a failure. */
    @Override
    public void close() {
        Sql.endQuietly(statement);
        statement = null;
    }
}
