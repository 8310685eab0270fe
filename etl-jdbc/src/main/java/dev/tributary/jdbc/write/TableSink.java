package dev.tributary.jdbc.write;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.TableRules.RowSink;
import dev.tributary.jdbc.dialect.ValueLimit;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Inserts rows that must all go in, with the checks and the bulk path of a destination but none of its savepoints. */
public final class TableSink implements AutoCloseable {
    private static final int CHUNK_BATCHES = 32;

    private final Mapping mapping;
    private final RowSink sink;
    private int unflushed;

    /** A column and the type that comes for it. With a {@code verbatim} limit that is text, which the database reads itself. */
    public record Inlet(
            DbColumn column, Type type, @Nullable ValueLimit verbatim) {}

    /** The values are fitted to the table of {@code rules}, and go to that of {@code into}, which may stage them for it. */
    public TableSink(List<Inlet> inlets, TableRules rules, TableRules into) throws SQLException {
        mapping = new Mapping(inlets, rules, into);
        boolean hasOurTypes = inlets.stream().allMatch(inlet -> inlet.verbatim == null);
        RowSink bulk = hasOurTypes ? into.bulk(mapping.columns.all()) : null;
        sink = bulk != null ? bulk : new Changes(mapping);
    }

    /** Sends nothing if {@code faults} has any, or gains one for a value that the table cannot hold. */
    public void add(Batch rows, List<RowFault> faults) throws SQLException {
        Batch fitted = mapping.fit(rows, faults);
        if (faults.isEmpty()) {
            sink.add(fitted);
        }
        if (++unflushed == CHUNK_BATCHES) {
            flush();
        }
    }

    public void flush() throws SQLException {
        if (unflushed > 0) {
            sink.flush();
        }
        unflushed = 0;
    }

    @Override
    public void close() {
        sink.close();
    }
}
