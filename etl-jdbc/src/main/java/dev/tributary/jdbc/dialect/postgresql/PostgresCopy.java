package dev.tributary.jdbc.dialect.postgresql;

import dev.tributary.data.Batch;
import dev.tributary.data.Words;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.TableRules.RowSink;
import dev.tributary.jdbc.dialect.TableRules.Target;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Streams rows through COPY. The server works on one batch while we write the next. */
abstract class PostgresCopy implements RowSink {
    private final Connection connection;
    private final String sql;
    private final byte[] header;
    private byte[] buffer = new byte[0];
    private @Nullable CopyIn copy;

    PostgresCopy(TableRules rules, List<Target> targets, String format, String header) {
        connection = rules.connection;
        sql = "COPY " + rules.table.sql() + rules.list(targets) + " FROM STDIN (FORMAT " + format + ")";
        this.header = header.getBytes(StandardCharsets.ISO_8859_1);
    }

    /** Room enough for all the rows. */
    abstract long mostBytes(Batch rows);

    /** Returns the row's end. It may overwrite {@link Words#PADDING} bytes more. */
    abstract int write(Batch rows, int row, byte[] out, int start);

    @Override
    public void add(Batch rows) throws SQLException {
        long most = mostBytes(rows) + Words.PADDING;
        if (buffer.length < most) {
            buffer = new byte[Math.toIntExact(most)];
        }
        int end = 0;
        for (int row = 0; row < rows.size(); row++) {
            end = write(rows, row, buffer, end);
        }
        if (copy == null) {
            copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);

            copy.writeToCopy(header, 0, header.length);
        }
        copy.writeToCopy(buffer, 0, end);
    }

    @Override
    public void flush() throws SQLException {
        if (copy != null) {
            copy.endCopy();
            copy = null;
        }
    }

    @Override
    public void close() {
        if (copy != null && copy.isActive()) {
            Sql.endQuietly(copy::cancelCopy);
        }
        copy = null;
    }
}
