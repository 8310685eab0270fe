package dev.tributary.component.lookup;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Column;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.Keys;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.sort.ExternalSort;
import dev.tributary.runtime.spill.RowLayout;
import dev.tributary.runtime.spill.SpillFile;
import dev.tributary.runtime.spill.Spool;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Answers the input from answers on disk. The rows wait in a spool while their questions are sorted and walked beside
 * the answers, and what was found is then sorted back into the rows' order.
 */
final class SortedProbe implements AutoCloseable {
    private final LookupPlan plan;
    private final Resources resources;
    private final RowLayout layout;
    private final SpillFile answers;
    private final Spool waiting;
    private final ExternalSort questions;
    private final ExternalSort results;
    private final int[] afterNumber;
    private long asked;
    private long nextBlock;
    private boolean walked;

    /** The block of answers that the walk has reached, the row in it, and the block after it. */
    private @Nullable Batch current;

    private int answer;
    private @Nullable Batch following;

    /** What is left of the last batch taken from {@link #waiting}. */
    private @Nullable Batch rows;

    SortedProbe(LookupPlan plan, Resources resources, SpillFile answers, RowLayout layout) {
        this.plan = plan;
        this.resources = resources;
        this.answers = answers;
        this.layout = layout;
        waiting = new Spool(plan.input.schema().types(), resources);
        questions = new ExternalSort(List.of(Type.INT64), resources);
        results = new ExternalSort(plan.answerTypes(), resources);
        afterNumber = IntStream.rangeClosed(1, plan.answerTypes().size()).toArray();
        current = loadBlock();
        following = loadBlock();
    }

    void ask(Batch input) {
        long first = asked;
        asked += input.size();
        long[] numbers = LongStream.range(first, asked).toArray();
        waiting.add(input);
        questions.add(
                new Batch(numbers.length, new Vector(numbers.length, numbers, null)), () -> plan.questionsOf(input));
    }

    /** Call this after the last question, until it returns false. */
    boolean advance(LookupOutput output) {
        if (!walked) {
            Batch sorted = questions.next();
            walked = sorted == null;
            for (int from = 0; sorted != null && from < sorted.size(); ) {
                from = walk(sorted, from);
            }
            return true;
        }
        Batch numbered = results.next();
        if (numbered != null) {
            deliver(numbered.select(afterNumber), output);
        }
        return numbered != null;
    }

    /** Answers the questions from {@code from} on that fall in one block, and returns where they end. */
    private int walk(Batch sorted, int from) {
        Vector asking = sorted.column(0);
        while (isInLaterBlock(asking, from)) {
            current = following;
            following = loadBlock();
            answer = 0;
        }
        Batch block = requireNonNull(current);
        Vector held = block.column(LookupPlan.PLACE);
        int[] found = new int[sorted.size() - from];
        int row = from;
        for (; row < sorted.size() && !isInLaterBlock(asking, row); row++) {
            while (answer + 1 < block.size() && Keys.compare(held, answer + 1, asking, row) <= 0) {
                answer++;
            }
            boolean holds = plan.places.sameKey(asking, row, held.bytes(), held.start(answer))
                    && Keys.compare(held, answer, asking, row) <= 0;
            found[row - from] = holds ? answer : -1;
        }
        keep(block.gather(found, row - from), sorted.column(1).slice(from, row));
        return row;
    }

    private boolean isInLaterBlock(Vector asking, int row) {
        return following != null && Keys.compare(following.column(LookupPlan.PLACE), 0, asking, row) <= 0;
    }

    /** In small pieces, since many rows may share one large answer. */
    private void keep(Batch found, Vector numbers) {
        int half = found.size() / 2;
        if (half > 0 && found.valueBytes() > 2L * resources.limits().batchBytes()) {
            keep(found.slice(0, half), numbers.slice(0, half));
            keep(found.slice(half, found.size()), numbers.slice(half, found.size()));
        } else {
            Schema schema = new Schema(List.of(new Column("number", Type.INT64)));
            Ordering order = new Ordering(List.of(new Ordering.Key(0, false, Collation.BINARY)));
            results.add(found, () -> new KeyEncoder(schema, order).encode(new Batch(numbers.size(), numbers)));
        }
    }

    private void deliver(Batch found, LookupOutput output) {
        for (int from = 0; from < found.size(); ) {
            Batch next = rows != null ? rows : requireNonNull(waiting.poll());
            int count = Math.min(next.size(), found.size() - from);
            rows = count < next.size() ? next.slice(count, next.size()) : null;
            output.add(next.slice(0, count), found.slice(from, from + count));
            from += count;
        }
    }

    private @Nullable Batch loadBlock() {
        if (nextBlock == answers.end()) {
            return null;
        }
        SpillFile.Extent extent = answers.extentAt(nextBlock);
        nextBlock = extent.end();
        return layout.unpack(answers.load(extent));
    }

    @Override
    public void close() {
        waiting.close();
        questions.close();
        results.close();
    }
}
