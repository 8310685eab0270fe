package dev.tributary.component.lookup;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.runtime.MemoryBudget;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import dev.tributary.runtime.spill.SpillFile;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A reference that is read to its end before the first row is looked up. Most have one row for each key and fit in
 * memory, so rows are taken for answers as they come, and are sorted only once a key repeats or the budget spills them.
 */
final class WholeReference implements AutoCloseable {
    private final LookupPlan plan;
    private final Resources resources;
    private final LookupOutput output;

    private final SortedReference sorted;
    private final MemoryBudget.Reservation reservation;

    /** Whether the answers are the reference's rows, in its own order. */
    private boolean asRead;

    private boolean swept;
    /** Chosen again to suit the first answers. */
    private RowLayout layout;

    private boolean hasAnswers;

    /** The answers are in one of these two. */
    private @Nullable AnswerTable table;

    private @Nullable SpillFile file;
    private @Nullable SortedProbe probe;

    WholeReference(LookupPlan plan, Resources resources, LookupOutput output) {
        this.plan = plan;
        this.resources = resources;
        this.output = output;
        layout = new RowLayout(plan.answerTypes());
        table = new AnswerTable(plan, layout);
        asRead = !plan.places.isDated();
        reservation = resources.memory().spillable(this::spill);
        sorted = new SortedReference(plan, plan.duplicates, resources, this::hold);
    }

    void add(Batch referenceRows) {
        if (!asRead) {
            sorted.add(referenceRows);
            return;
        }
        Batch usable = plan.withoutUnmatchable(referenceRows);
        int rows = usable.size();
        if (rows > 0) {
            hold(new Batch(rows, plan.placesOf(usable), new Vector(rows, new long[rows], null))
                    .plus(plan.added.apply(usable)));
        }
        if (table == null || table.hasRepeatedKey()) {
            startSorting();
        }
    }

    /** Call this after the last reference row, until it returns false. */
    boolean load() {
        if (asRead && table == null) {
            startSorting();
        }
        swept = swept || (!asRead && !sorted.advance());
        return !asRead && !swept;
    }

    /** Returns false, and does not take the rows, if there is more to {@link #load} again. */
    boolean lookUp(Batch input) {
        AnswerTable held = table;
        if (held != null) {
            output.add(input, () -> held.find(plan.questionsOf(input)));
        } else if (asRead) {
            return false;
        } else {
            probe = probe != null ? probe : new SortedProbe(plan, resources, requireNonNull(file), layout);
            probe.ask(input);
        }
        return true;
    }

    /** Call this after the last input row, until it returns false. */
    boolean answerWaitingRows() {
        return probe != null && probe.advance(output);
    }

    long conflictingKeys() {
        return sorted.conflictingKeys();
    }

    /** Moves what is held into the sort. Answers that were spilled once do not come back into memory. */
    private void startSorting() {
        asRead = false;
        if (table != null) {
            Deque<RowBlock> blocks = new ArrayDeque<>(table.blocks());
            table = new AnswerTable(plan, layout);
            reservation.releaseAll();
            while (!blocks.isEmpty()) {
                sorted.addAnswers(layout.unpack(blocks.remove()));
            }
            return;
        }
        try (SpillFile unsorted = requireNonNull(file)) {
            file = new SpillFile(resources);
            for (long at = 0; at < unsorted.end(); ) {
                SpillFile.Extent extent = unsorted.extentAt(at);
                sorted.addAnswers(layout.unpack(unsorted.load(extent)));
                at = extent.end();
            }
        }
    }

    private void hold(Batch answers) {
        if (!hasAnswers && table != null) {
            layout = RowLayout.like(answers, plan.answerTypes());
            table = new AnswerTable(plan, layout);
        }
        hasAnswers = true;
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
