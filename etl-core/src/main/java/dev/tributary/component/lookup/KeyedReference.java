package dev.tributary.component.lookup;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.database.StoredReference;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.MemoryBudget;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A reference that is asked only for the keys that the input has, a batch at a time. What comes back is matched by our
 * own rules, as a whole reference is. A partial cache remembers answers and misses until the budget wants the memory.
 */
final class KeyedReference implements AutoCloseable {
    private final LookupPlan plan;
    private final OperatorContext context;
    private final StoredReference stored;
    private final boolean remembers;
    private final RowLayout layout;
    private final MemoryBudget.Reservation reservation;
    private AnswerTable cache;

    KeyedReference(LookupPlan plan, OperatorContext context, StoredReference stored, CacheMode mode) {
        this.plan = plan;
        this.context = context;
        this.stored = stored;
        remembers = mode == CacheMode.PARTIAL;
        layout = new RowLayout(plan.answerTypes());
        cache = new AnswerTable(plan, layout);
        reservation = context.resources().memory().spillable(this::forget);
    }

    FoundAnswers lookUp(Batch input) throws StoredReference.CannotNarrow {
        if (!remembers || cache.size() > AnswerTable.MOST_ANSWERS / 2) {
            forget();
        }
        // The budget may take the cache away at any moment, but this batch still needs it.
        AnswerTable table = cache;
        Vector questions = plan.questionsOf(input);
        Set<ByteBuffer> wanted = new HashSet<>();
        int[] asking = new int[input.size()];
        int[] columns = plan.askingColumns();
        for (int row = 0; row < asking.length; row++) {
            if (!table.knowsKey(questions, row)
                    && !hasNull(input, columns, row)
                    && wanted.add(plan.places.keyOf(questions, row))) {
                asking[wanted.size() - 1] = row;
            }
        }
        if (!wanted.isEmpty()) {
            context.count("keys asked of the database", wanted.size());
            for (Batch answers : fetch(input.gather(asking, wanted.size()), wanted)) {
                hold(answers, table);
            }
            holdMisses(questions.gather(asking, wanted.size()), table);
        }
        return table.find(questions);
    }

    private List<Batch> fetch(Batch asking, Set<ByteBuffer> wanted) throws StoredReference.CannotNarrow {
        List<Batch> answers = new ArrayList<>();
        Limits limits = context.resources().limits();
        long room = Math.max(limits.memory() / 8, 4L * limits.batchBytes());
        try (SortedReference sorted = new SortedReference(plan, Duplicates.FAIL, context.resources(), answers::add)) {
            stored.fetch(plan.withoutPadding(asking), rows -> sorted.add(onlyWanted(rows, wanted)));
            for (int counted = 0; sorted.advance(); ) {
                while (counted < answers.size()) {
                    room -= answers.get(counted++).valueBytes();
                }
                if (room < 0) {
                    throw new StoredReference.CannotNarrow("the rows for one batch of keys are too large to hold");
                }
            }
            if (sorted.conflictingKeys() > 0 && plan.duplicates != Duplicates.FAIL) {
                throw new StoredReference.CannotNarrow(
                        "a key has rows that differ, and asking for it alone may change their order");
            }
        }
        return answers;
    }

    /** The database may take more texts for equal than we do. */
    private Batch onlyWanted(Batch rows, Set<ByteBuffer> wanted) {
        Vector places = plan.placesOf(rows);
        int[] kept = IntStream.range(0, rows.size())
                .filter(row -> wanted.contains(plan.places.keyOf(places, row)))
                .toArray();
        return rows.gather(kept, kept.length);
    }

    private void holdMisses(Vector asked, AnswerTable table) {
        int[] missed = IntStream.range(0, asked.size())
                .filter(row -> !table.knowsKey(asked, row))
                .toArray();
        if (missed.length > 0) {
            Vector[] columns = new Vector[plan.answerTypes().size()];
            Arrays.fill(columns, Vector.allNull(missed.length));
            columns[LookupPlan.PLACE] = asked.gather(missed, missed.length);
            hold(new Batch(missed.length, columns), table);
        }
    }

    private void hold(Batch answers, AnswerTable table) {
        RowBlock block = layout.pack(answers);
        table.add(block, answers.column(LookupPlan.PLACE));
        reservation.reserve(AnswerTable.memoryFor(block));
    }

    private static boolean hasNull(Batch input, int[] columns, int row) {
        for (int column : columns) {
            if (input.column(column).isNull(row)) {
                return true;
            }
        }
        return false;
    }

    private void forget() {
        cache = new AnswerTable(plan, layout);
        reservation.releaseAll();
    }

    @Override
    public void close() {
        forget();
        reservation.close();
    }
}
