package dev.tributary.component.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.component.errors.Rejections;
import dev.tributary.connection.jdbc.Loading;
import dev.tributary.connection.jdbc.RowSink;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.Projection;
import dev.tributary.runtime.OperatorContext;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Sends batches to a table, and finds exactly the rows that it refuses.
 *
 * <p>Batches go in chunks, each after a savepoint, and are kept until their chunk has been accepted. When one is refused
 * it is rolled back and sent again in {@link Runs} of plain statements.
 */
final class TableWriter implements AutoCloseable {
    private static final int CHUNK_BATCHES = 32;

    private final Mapping mapping;
    private final Loading loading;
    private final Changes changes;
    private final @Nullable RowSink bulk;
    private final @Nullable Screening screening;
    private final Projection chosen;
    private final Refusals refusals;
    private final ErrorPolicy policy;
    private final boolean redirects;
    private final Runs runs;
    private final OperatorContext context;
    private final List<Parcel> chunk = new ArrayList<>();
    private @Nullable Savepoint mark;
    private long chunkBytes;
    private long written;
    private long refused;
    private String firstRefusal = "";

    /** A batch on its way: the rows that fit the table's types, and where each was in the input. */
    private record Parcel(Batch input, Batch rows, IntUnaryOperator inputRow, List<RowFault> faults) {}

    TableWriter(
            JdbcDestination destination,
            Projection chosen,
            Mapping mapping,
            Refusals.Advice onMissingParent,
            OperatorContext context)
            throws SQLException {
        this.mapping = mapping;
        this.chosen = chosen;
        this.context = context;
        loading = mapping.loading();
        for (Mapping.Pair pair : mapping.pairs()) {
            if (pair.key()) {
                loading.requireFindable(pair.target());
            }
        }
        changes = new Changes(destination.mode(), mapping);
        bulk = destination.mode().usesKey()
                ? null
                : loading.bulk(Mapping.targetsOf(mapping.pairs())).orElse(null);
        screening = Screening.of(mapping, bulk == null ? changes : bulk).orElse(null);
        refusals = new Refusals(chosen.schema(), loading, onMissingParent);
        policy = new ErrorPolicy(destination.errors(), chosen.schema(), context);
        redirects = destination.errors().redirects();
        runs = new Runs(loading.connection(), loading.dialect());
    }

    void add(Batch input) throws SQLException {
        Parcel parcel = pack(input);
        if (screening != null) {
            screening.send(parcel.rows, refusedOf(parcel));
            report(parcel);
            return;
        }
        if (bulk == null) {
            sendInRuns(parcel);
            report(parcel);
            return;
        }
        if (chunk.isEmpty()) {
            mark = runs.mark();
        }
        chunk.add(parcel);
        chunkBytes += input.retainedBytes();
        try {
            bulk.add(parcel.rows);
        } catch (SQLException failure) {
            resend(failure);
        }
        if (chunkBytes >= (long) CHUNK_BATCHES * context.resources().limits().batchBytes()
                || (!redirects && !parcel.faults.isEmpty())) {
            settle();
        }
    }

    /** Has the database judge every row so far, which frees the connection. */
    void settle() throws SQLException {
        if (chunk.isEmpty()) {
            return;
        }
        try {
            requireNonNull(bulk).flush();
            runs.release(mark);
        } catch (SQLException failure) {
            resend(failure);
        }
        takeChunk().forEach(this::report);
    }

    /** Returns the number of rows that the table took. */
    long finish() throws SQLException {
        settle();
        policy.finish();
        return written;
    }

    /** For a replace that wrote nothing. */
    void requireNoRefusal() {
        if (refused > 0) {
            throw RunFailure.data(
                    null,
                    "every row was refused (" + Wording.number(refused) + "), which would leave " + loading.table()
                            + " empty. Correct the rows or the table. The first: " + firstRefusal + ".");
        }
    }

    long unmatched() {
        return changes.unmatched();
    }

    private Parcel pack(Batch input) {
        List<RowFault> faults = new ArrayList<>();
        Batch rows = mapping.fit(chosen.apply(input), faults);
        if (faults.isEmpty()) {
            return new Parcel(input, rows, IntUnaryOperator.identity(), faults);
        }
        BitSet good = new BitSet();
        good.set(0, rows.size());
        faults.forEach(fault -> good.clear(fault.row()));
        int[] kept = good.stream().toArray();
        return new Parcel(input, rows.gather(kept, kept.length), row -> kept[row], faults);
    }

    private List<Parcel> takeChunk() {
        List<Parcel> taken = List.copyOf(chunk);
        chunk.clear();
        chunkBytes = 0;
        mark = null;
        return taken;
    }

    /** Whatever the bulk path objected to, plain statements have the last word. */
    private void resend(SQLException failure) throws SQLException {
        RowSink failed = requireNonNull(bulk);
        failed.close();
        runs.undo(mark, failure);
        List<Parcel> parcels = takeChunk();
        for (Parcel parcel : parcels) {
            if (parcels.size() == 1 || !runs.takes(failed, parcel.rows)) {
                sendInRuns(parcel);
            }
            report(parcel);
        }
    }

    private void sendInRuns(Parcel parcel) throws SQLException {
        runs.send(
                parcel.rows.size(),
                (from, to) -> changes.add(parcel.rows.slice(from, to)),
                changes::close,
                refusedOf(parcel));
    }

    private Runs.Refused refusedOf(Parcel parcel) {
        return (row, reason) -> {
            parcel.faults.add(refusals.explain(reason, chosen.apply(parcel.input), parcel.inputRow.applyAsInt(row)));
            return redirects;
        };
    }

    private void report(Parcel parcel) {
        Rejections verdict = policy.judge(parcel.input, parcel.faults);
        written += parcel.input.size() - verdict.rejected().size();
        if (refused == 0 && !parcel.faults.isEmpty()) {
            firstRefusal = parcel.faults.get(0).message();
        }
        refused += verdict.rejected().size();
        verdict.emitRejected(parcel.input, context, 0);
    }

    @Override
    public void close() {
        if (bulk != null) {
            bulk.close();
        }
        changes.close();
    }
}
