package dev.tributary.component.script;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.component.errors.Rejections;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Projection;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.script.Output;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers a script's rows into batches. Those of one input row go on together, or not at all. */
final class AddedRows implements Output {
    private final Projection kept;
    private final Schema declared;
    private final InputRow.Header names;
    private final Projection arranged;
    private final OperatorContext context;
    private final ErrorPolicy policy;
    private final List<Added> open = new ArrayList<>();
    private final List<RowFault> faults = new ArrayList<>();
    private final VectorBuilder[] builders;

    /** The input row of each row that has been taken. */
    private int[] sources = new int[64];

    private int size;
    private boolean ended;

    private final class Added implements NewRow {
        private final @Nullable Object[] values = new Object[builders.length];
        private boolean taken;

        @Override
        public NewRow set(String column, @Nullable Object value) {
            if (taken) {
                throw new Mistake("it sets \"" + column
                        + "\" in a row that has gone on. Set a row's columns in the call that adds it.");
            }
            values[indexOf(column)] = value;
            return this;
        }
    }

    AddedRows(Projection kept, Schema declared, Projection arranged, ErrorOptions errors, OperatorContext context) {
        this.kept = kept;
        this.declared = declared;
        this.arranged = arranged;
        this.context = context;
        names = new InputRow.Header(declared);
        policy = new ErrorPolicy(errors, declared, context);
        builders = new VectorBuilder[declared.size()];
        clear();
    }

    private int indexOf(String column) {
        try {
            return names.indexOf(column);
        } catch (Mistake undeclared) {
            throw new Mistake("it sets \"" + column + "\", which is not declared. Add <column name=\"" + column
                    + "\"/> to the <script>.");
        }
    }

    @Override
    public NewRow add() {
        if (ended && kept.schema().size() > 0) {
            throw new Mistake(
                    "finish adds a row, but has no input row to keep columns from. Set columns=\"none\", and declare every column.");
        }
        Added row = new Added();
        open.add(row);
        return row;
    }

    boolean isFull() {
        Limits limits = context.resources().limits();
        long bytes = 0;
        for (VectorBuilder builder : builders) {
            bytes += builder.byteCount();
        }
        return size >= limits.batchRows() || bytes >= limits.batchBytes();
    }

    /** The call for this input row has returned. */
    void take(int source) {
        for (int at = 0; at < open.size(); at++) {
            append(open.get(at), source);
        }
        open.clear();
    }

    void reject(int source, String message) {
        open.forEach(row -> row.taken = true);
        open.clear();
        faults.add(new RowFault(source, RowFault.WHOLE_ROW, ErrorCode.REFUSED, message, null));
    }

    private void append(Added row, int source) {
        row.taken = true;
        for (int column = 0; column < builders.length; column++) {
            Object value = row.values[column];
            try {
                Values.append(declared.type(column), value, builders[column]);
            } catch (BadValue fault) {
                builders[column].appendNull();
                String text = String.valueOf(value);
                faults.add(new RowFault(source, column, fault.code(), fault.about(text), null));
            }
            if (value == null && declared.column(column).required()) {
                faults.add(new RowFault(
                        source, column, ErrorCode.REQUIRED, "it is required, but the script gave it no value", null));
            }
        }
        if (size == sources.length) {
            sources = Arrays.copyOf(sources, 2 * size);
        }
        sources[size++] = source;
    }

    /** Sends on what was added for these rows of the input. */
    void emit(Batch input) {
        Rejections rejections = policy.judge(input, faults);
        Batch rows = arranged.apply(kept.apply(input).gather(sources, size).plus(Batch.of(size, builders)));
        if (!rejections.rejected().isEmpty()) {
            BitSet rejected = new BitSet();
            rejections.rejected().forEach(fault -> rejected.set(fault.row()));
            rows = rows.filter(row -> !rejected.get(sources[row]));
        }
        clear();
        context.emit(0, rows);
        rejections.emitRejected(input, context, 1);
    }

    Output atEnd() {
        ended = true;
        return this;
    }

    /** Sends on what {@code finish} added. There is no input row to reject for it, so a fault stops the run. */
    void finish() {
        policy.finish();
        take(0);
        if (!faults.isEmpty()) {
            RowFault first = faults.get(0);
            throw RunFailure.data(
                    null,
                    "column \"" + declared.column(first.column()).name() + "\" of a row that finish added: "
                            + first.message() + ". Correct the script, or the column's type.");
        }
        if (size > 0) {
            context.emit(0, Batch.of(size, builders));
        }
    }

    private void clear() {
        Arrays.setAll(builders, column -> new VectorBuilder(Math.max(size, 16)));
        size = 0;
        faults.clear();
    }
}
