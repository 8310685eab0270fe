package dev.tributary.component.jdbc;

import dev.tributary.connection.jdbc.RowSink;
import dev.tributary.connection.jdbc.Screen;
import dev.tributary.data.Batch;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Sends the rows that pass a table's {@link Screen}, in place of {@link Runs}. */
record Screening(Screen screen, RowSink sink) {
    static Optional<Screening> of(Mapping mapping, RowSink sink) throws SQLException {
        Screen.Columns columns = new Screen.Columns(
                Mapping.targetsOf(mapping.pairs()),
                Mapping.targetsOf(mapping.those(Mapping.Pair::inserted)),
                Mapping.targetsOf(mapping.those(Mapping.Pair::updated)),
                Mapping.targetsOf(mapping.those(Mapping.Pair::key)));
        return mapping.loading().screen(columns).map(screen -> new Screening(screen, sink));
    }

    void send(Batch rows, Runs.Refused refused) throws SQLException {
        BitSet unsent = new BitSet();
        unsent.set(0, rows.size());
        for (Screen.Suspect suspect : screen.suspects(rows)) {
            int row = suspect.row();
            List<Screen.Suspect> verdict = List.of(suspect);
            if (!suspect.certain()) {
                sendBefore(row, rows, unsent);
                verdict = screen.suspects(rows.slice(row, row + 1));
            }
            if (!verdict.isEmpty()) {
                unsent.clear(row);
                if (!refused.note(row, verdict.get(0).reason())) {
                    return;
                }
            }
        }
        sendBefore(rows.size(), rows, unsent);
    }

    private void sendBefore(int end, Batch rows, BitSet unsent) throws SQLException {
        int[] passed = unsent.get(0, end).stream().toArray();
        if (passed.length > 0) {
            unsent.clear(0, end);
            sink.add(rows.gather(passed, passed.length));
            sink.flush();
        }
    }
}
