package dev.tributary.connection.jdbc;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Batch;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.text.TextFormatter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Streams rows through COPY in its text format. The server works on one batch while we write the next. */
final class PostgresCopy implements RowSink {
    private static final long BACKSLASHES = Words.repeat((byte) '\\');
    private static final long SPACES = Words.repeat((byte) ' ');

    private final Connection connection;
    private final String sql;
    private final Kind[] kinds;
    private final TextFormatter[] formatters;
    private byte[] buffer = new byte[0];
    private @Nullable CopyIn copy;

    PostgresCopy(Loading loading, List<Target> targets) {
        connection = loading.connection;
        sql = targets.stream()
                .map(target -> loading.dialect.quote(target.column().name()))
                .collect(joining(", ", "COPY " + loading.table.sql() + " (", ") FROM STDIN"));
        kinds = targets.stream().map(target -> target.type().kind()).toArray(Kind[]::new);
        formatters =
                targets.stream().map(target -> TextFormatter.of(target.type())).toArray(TextFormatter[]::new);
    }

    @Override
    public void add(Batch rows) throws SQLException {
        long most = Words.PADDING;
        for (int column = 0; column < kinds.length; column++) {
            most += 2 * formatters[column].mostBytes(rows.column(column)) + 3L * rows.size();
        }
        if (buffer.length < most) {
            buffer = new byte[Math.toIntExact(most)];
        }
        int end = 0;
        for (int row = 0; row < rows.size(); row++) {
            end = writeRow(rows, row, end);
        }
        if (copy == null) {
            copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
        }
        copy.writeToCopy(buffer, 0, end);
    }

    private int writeRow(Batch rows, int row, int start) {
        byte[] out = buffer;
        int at = start;
        for (int column = 0; column < kinds.length; column++) {
            Vector values = rows.column(column);
            if (values.isNull(row)) {
                out[at++] = '\\';
                out[at++] = 'N';
            } else if (kinds[column] == Kind.STRING) {
                at = writeText(values.bytes(), values.start(row), values.length(row), out, at);
            } else if (kinds[column] == Kind.BINARY) {
                // The formatter's 0x becomes an escaped \x.
                int end = formatters[column].write(values, row, out, at + 1);
                out[at] = '\\';
                out[at + 1] = '\\';
                at = end;
            } else {
                at = formatters[column].write(values, row, out, at);
            }
            out[at++] = '\t';
        }
        out[at - 1] = '\n';
        return at;
    }

    /** Copies a word at a time, up to the first that has a backslash or a control character. */
    private static int writeText(byte[] text, int from, int length, byte[] out, int at) {
        for (int done = 0; done < length; done += Long.BYTES) {
            long word = Words.get(text, from + done);
            long special = Words.matches(word, BACKSLASHES) | ((word - SPACES) & ~word & Words.HIGH_BITS);
            if (special != 0 && done + Words.firstByte(special) < length) {
                return writeEscaped(text, from + done, from + length, out, at + done);
            }
            Words.put(out, at + done, word);
        }
        return at + length;
    }

    private static int writeEscaped(byte[] text, int from, int to, byte[] out, int start) {
        int at = start;
        for (int next = from; next < to; next++) {
            int special = "\\\t\n\r".indexOf(text[next]);
            if (special >= 0) {
                out[at++] = '\\';
            }
            out[at++] = special >= 0 ? (byte) "\\tnr".charAt(special) : text[next];
        }
        return at;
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
