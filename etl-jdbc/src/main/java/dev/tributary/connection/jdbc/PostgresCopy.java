package dev.tributary.connection.jdbc;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Batch;
import dev.tributary.data.Words;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Streams rows through COPY. The server works on one batch while we write the next. */
final class PostgresCopy implements RowSink {
    private final Connection connection;
    private final CopyFormat format;
    private final String sql;
    private byte[] buffer = new byte[0];
    private @Nullable CopyIn copy;

    PostgresCopy(Loading loading, List<Target> targets) {
        connection = loading.connection;
        format = BinaryCopyFormat.of(targets).orElseGet(() -> new TextCopyFormat(targets));
        sql = targets.stream()
                .map(target -> loading.dialect.quote(target.column().name()))
                .collect(joining(
                        ", ", "COPY " + loading.table.sql() + " (", ") FROM STDIN (FORMAT " + format.name() + ")"));
    }

    @Override
    public void add(Batch rows) throws SQLException {
        long most = format.mostBytes(rows) + Words.PADDING;
        if (buffer.length < most) {
            buffer = new byte[Math.toIntExact(most)];
        }
        int end = 0;
        for (int row = 0; row < rows.size(); row++) {
            end = format.write(rows, row, buffer, end);
        }
        if (copy == null) {
            copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
            byte[] header = format.header();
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
        try {
            if (copy != null && copy.isActive()) {
                copy.cancelCopy();
            }
        } catch (SQLException failed) {
            // It had failed already, and the rollback that follows will tell if the connection is lost.
        }
        copy = null;
    }
}
