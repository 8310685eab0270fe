package dev.tributary.jdbc.write;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.component.errors.Rejections;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.TableRules.RowSink;
import dev.tributary.jdbc.dialect.TableRules.Screen;
import dev.tributary.jdbc.dialect.TableRules.Suspect;
import dev.tributary.jdbc.dialect.TableRules.Target;
import dev.tributary.jdbc.dialect.Transactions;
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
 * it is rolled back and sent again in {@link Runs} of plain statements. Where a refusal would end the transaction, rows
 * are screened before they are sent.
 */
final class TableWriter implements AutoCloseable {
    private static final int CHUNK_BATCHES = 32;

    private final Mapping mapping;
    private final Projection chosen;
    private final Refusals refusals;
    private final boolean redirects;
    private final OperatorContext context;
    private final Changes changes;
    private final @Nullable RowSink bulk;
    private final @Nullable Screen screen;
    private final ErrorPolicy policy;
    private final Transactions transactions;
    private final Runs runs;
    private final List<Fitted> chunk = new ArrayList<>();
    private @Nullable Savepoint mark;
    private long chunkBytes;
    private long written;
    private long refused;
    private String firstRefusal = "";

    /** A batch on its way: the rows that fit the table's types, and where each was in the input. */
    private record Fitted(Batch input, Batch rows, IntUnaryOperator inputRow, List<RowFault> faults) {}

    TableWriter(Mapping mapping, Projection chosen, Refusals refusals, ErrorOptions errors, OperatorContext context)
            throws SQLException {
        this.mapping = mapping;
        this.chosen = chosen;
        this.refusals = refusals;
        this.context = context;
        TableRules rules = mapping.rules;
        for (Target key : mapping.columns.key()) {
            rules.requireFindable(key);
        }
        changes = new Changes(mapping);
        bulk = mapping.mode.usesKey() ? null : rules.bulk(mapping.columns.all());
        screen = rules.screen(mapping.columns);
        policy = new ErrorPolicy(errors, chosen.schema(), context);
        redirects = errors.redirects();
        transactions = rules.dialect.transactionsOn(rules.connection);
        runs = new Runs(rules.connection, rules.dialect);
    }

    Mapping mapping() {
        return mapping;
    }

    void add(Batch input) throws SQLException {
        Fitted batch = fit(input);
        if (screen != null) {
            sendScreened(batch, screen);
            report(batch);
        } else if (bulk == null) {
            sendInRuns(batch);
            report(batch);
        } else {
            addToChunk(batch, bulk);
        }
    }

    private Fitted fit(Batch input) {
        List<RowFault> faults = new ArrayList<>();
        Batch rows = mapping.fit(chosen.apply(input), faults);
        if (faults.isEmpty()) {
            return new Fitted(input, rows, IntUnaryOperator.identity(), faults);
        }
        BitSet good = new BitSet();
        good.set(0, rows.size());
        faults.forEach(fault -> good.clear(fault.row()));
        int[] kept = good.stream().toArray();
        return new Fitted(input, rows.gather(kept, kept.length), row -> kept[row], faults);
    }

    private void addToChunk(Fitted batch, RowSink sink) throws SQLException {
        if (chunk.isEmpty()) {
            mark = transactions.mark();
            chunkBytes = 0;
        }
        chunk.add(batch);
        chunkBytes += batch.input.retainedBytes();
        try {
            sink.add(batch.rows);
        } catch (SQLException failure) {
            resend(failure, sink);
        }
        if (chunkBytes >= (long) CHUNK_BATCHES * context.resources().limits().batchBytes()
                || (!redirects && !batch.faults.isEmpty())) {
            settle();
        }
    }

    /** Has the database judge every row so far, which frees the connection. */
    void settle() throws SQLException {
        if (bulk == null || chunk.isEmpty()) {
            return;
        }
        try {
            bulk.flush();
            transactions.release(mark);
        } catch (SQLException failure) {
            resend(failure, bulk);
        }
        takeChunk().forEach(this::report);
    }

    private List<Fitted> takeChunk() {
        List<Fitted> taken = List.copyOf(chunk);
        chunk.clear();
        return taken;
    }

    /** Whatever the bulk path objected to, plain statements have the last word. */
    private void resend(SQLException failure, RowSink failed) throws SQLException {
        failed.close();
        runs.undo(mark, failure);
        List<Fitted> batches = takeChunk();
        for (Fitted batch : batches) {
            if (batches.size() == 1 || !runs.takes(failed, batch.rows)) {
                sendInRuns(batch);
            }
            report(batch);
        }
    }

    private void sendInRuns(Fitted batch) throws SQLException {
        Runs.Sender sender = (from, to) -> changes.add(batch.rows.slice(from, to));
        runs.send(batch.rows.size(), sender, changes::close, (row, reason) -> refuse(batch, row, reason));
    }

    private void sendScreened(Fitted batch, Screen judge) throws SQLException {
        BitSet unsent = new BitSet();
        unsent.set(0, batch.rows.size());
        for (Suspect suspect : judge.suspects(batch.rows)) {
            int row = suspect.row();
            List<Suspect> verdict = List.of(suspect);
            if (!suspect.certain()) {
                sendBefore(row, batch.rows, unsent);
                verdict = judge.suspects(batch.rows.slice(row, row + 1));
            }
            if (!verdict.isEmpty()) {
                unsent.clear(row);
                if (!refuse(batch, row, verdict.get(0).reason())) {
                    return;
                }
            }
        }
        sendBefore(batch.rows.size(), batch.rows, unsent);
    }

    private void sendBefore(int end, Batch rows, BitSet unsent) throws SQLException {
        Batch passed = rows.slice(0, end).filter(unsent::get);
        unsent.clear(0, end);
        if (passed.size() > 0) {
            (bulk == null ? changes : bulk).send(passed);
        }
    }

    /** Returns whether to go on with the rows after it. */
    private boolean refuse(Fitted batch, int row, SQLException reason) throws SQLException {
        batch.faults.add(refusals.explain(reason, chosen.apply(batch.input), batch.inputRow.applyAsInt(row)));
        return redirects;
    }

    private void report(Fitted batch) {
        Rejections verdict = policy.judge(batch.input, batch.faults);
        written += batch.input.size() - verdict.rejected().size();
        if (refused == 0 && !batch.faults.isEmpty()) {
            firstRefusal = batch.faults.get(0).message();
        }
        refused += verdict.rejected().size();
        verdict.emitRejected(batch.input, context, 0);
    }

    void finish(boolean mayLeaveEmpty) throws SQLException {
        settle();
        policy.finish();
        switch (mapping.mode) {
            case REPLACE -> {
                if (written == 0 && !mayLeaveEmpty) {
                    throw RunFailure.data(null, whyEmpty());
                }
            }
            case UPSERT -> {
                context.count("rows updated", written - changes.unmatched());
                context.count("rows inserted", changes.unmatched());
            }
            case UPDATE, DELETE -> context.count("rows whose key is not in the table", changes.unmatched());
            case APPEND -> {}
        }
        close();
    }

    private String whyEmpty() {
        return refused > 0
                ? "every row was refused (" + Wording.number(refused) + "), which would leave " + mapping.rules.table
                        + " empty. Correct the rows or the table. The first: " + firstRefusal + "."
                : "there are no rows to replace " + mapping.rules.table
                        + " with, which often means that a source is broken. Set allow-empty=\"true\" if the table may be left empty.";
    }

    @Override
    public void close() {
        Sql.endQuietly(bulk);
        changes.close();
    }
}
