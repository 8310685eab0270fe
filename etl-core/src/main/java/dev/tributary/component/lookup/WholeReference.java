package dev.tributary.component.lookup;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.runtime.MemoryBudget;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import dev.tributary.runtime.spill.SpillFile;
import org.jspecify.annotations.Nullable;

/** A reference that is read to its end before the first row is looked up. It moves to disk whenever the budget asks. */
final class WholeReference implements AutoCloseable {
    private final LookupPlan plan;
    private final Resources resources;
    private final LookupOutput output;
    private final RowLayout layout;
    private final SortedReference sorted;
    private final MemoryBudget.Reservation reservation;
    private boolean loaded;

    /** The answers are in one of these two. */
    private @Nullable AnswerTable table;

    private @Nullable SpillFile file;
    private @Nullable SortedProbe probe;

    WholeReference(LookupPlan plan, Resources resources, LookupOutput output) {
        this.plan = plan;
        this.resources = resources;
        this.output = output;
        layout = new RowLayout(plan.answerTypes());
        table = new AnswerTable(plan);
        reservation = resources.memory().spillable(this::spill);
        sorted = new SortedReference(plan, plan.duplicates, resources, this::hold);
    }

    void add(Batch referenceRows) {
        sorted.add(referenceRows);
    }

    /** Call this after the last reference row, until it returns false. */
    boolean load() {
        loaded = loaded || !sorted.advance();
        return !loaded;
    }

    void lookUp(Batch input) {
        AnswerTable held = table;
        if (held != null) {
            output.add(input, () -> held.find(plan.questionsOf(input)));
            return;
        }
        if (probe == null) {
            probe = new SortedProbe(plan, resources, requireNonNull(file));
        }
        probe.ask(input);
    }

    /** Call this after the last input row, until it returns false. */
    boolean answerWaitingRows() {
        return probe != null && probe.advance(output);
    }

    long conflictingKeys() {
        return sorted.conflictingKeys();
    }

    private void hold(Batch answers) {
        RowBlock block = layout.pack(answers);
        if (table != null && table.size() + block.rows() > AnswerTable.MOST_ANSWERS) {
            spill();
        }
        if (table != null) {
            reservation.reserve(AnswerTable.memoryFor(block));
        }
        // Reserving may have spilled the table.
        if (table != null) {
            table.add(block, answers.column(LookupPlan.PLACE));
        } else {
            reservation.releaseAll();
            requireNonNull(file).append(block);
        }
    }

    private void spill() {
        output.settle();
        file = new SpillFile(resources);
        requireNonNull(table).blocks().forEach(file::append);
        table = null;
        reservation.releaseAll();
    }

    @Override
    public void close() {
        sorted.close();
        reservation.close();
        table = null;
        if (probe != null) {
            probe.close();
        }
        if (file != null) {
            file.close();
        }
    }
}
