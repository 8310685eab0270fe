package dev.tributary.jdbc.dialect.postgresql;

import dev.tributary.data.Words;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.Export;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.runtime.Limits;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Reads a query through COPY. With a cursor, the server and we would each wait while the other works. */
final class PostgresExport implements Export {
    private final Connection connection;
    private final String query;
    private final List<DbColumn> columns;
    private final Limits limits;
    private @Nullable CopyOut copy;
    private int expectedBytes;

    PostgresExport(String query, List<DbColumn> columns, Connection connection, Limits limits) {
        this.connection = connection;
        this.query = query;
        this.columns = columns;
        this.limits = limits;
    }

    @Override
    public List<DbColumn> columns() {
        return columns;
    }

    /** Not a float4, for which the server may give one digit more than is needed. */
    @Override
    public boolean spells(DbColumn column) {
        return column.isOfType(
                "bool", "int2", "int4", "int8", "smallserial", "serial", "bigserial", "float8", "timestamptz");
    }

    @Override
    public @Nullable Lines next() throws SQLException {
        if (copy == null) {
            copy = connection.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY (" + query + "\n) TO STDOUT");
        }
        byte[] text = new byte[expectedBytes + Words.PADDING];
        int end = CopyLines.START;
        int rows = 0;
        for (byte[] line; isBelowLimits(rows, end) && copy.isActive() && (line = copy.readFromCopy()) != null; rows++) {
            if (end + line.length + Words.PADDING > text.length) {
                text = Arrays.copyOf(text, Math.addExact(end + end / 2 + Words.PADDING, line.length));
            }
            System.arraycopy(line, 0, text, end, line.length);
            end += line.length;
        }
        expectedBytes = Math.min(end, limits.batchBytes()) / 16 * 17;
        return rows == 0 ? null : new CopyLines(text, rows, columns);
    }

    private boolean isBelowLimits(int rows, int bytes) {
        return rows < limits.batchRows() && bytes + (long) rows * columns.size() * Long.BYTES < limits.batchBytes();
    }

    @Override
    public void cancel() throws SQLException {
        connection.unwrap(PGConnection.class).cancelQuery();
    }

    @Override
    public void close() {
        if (copy != null && copy.isActive()) {
            Sql.endQuietly(() -> {
                cancel();
                connection.abort(Runnable::run);
            });
        }
    }
}
