package dev.tributary.component.source;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.KeySequence;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.SortKeys;
import dev.tributary.runtime.PartialCheck;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Holds a source to the order that it claims, row by row. */
final class OrderCheck {
    private final Schema schema;
    private final Ordering ordering;
    private final KeyEncoder encoder;
    private final KeySequence sequence = new KeySequence();
    private @Nullable Batch previous;
    private @Nullable Edge first;

    /** A row's key, encoded and in words, and its place if it is the first. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Edge(
            byte[] key,
            String words,
            boolean digitsAsText,
            @Nullable Position place) implements Serializable {}

    /** The first and the last row of a part, if it has any. The rows between them are in order. */
    private record Ends(
            String claim, @Nullable Edge first, @Nullable Edge last) implements PartialCheck {
        @Override
        public PartialCheck plus(PartialCheck later) {
            Ends next = (Ends) later;
            if (last == null || next.first == null) {
                return last == null ? next : this;
            }
            if (Arrays.compareUnsigned(last.key, next.first.key) > 0) {
                throw breach(claim, last, next.first);
            }
            return new Ends(claim, first, next.last);
        }

        @Override
        public void check() {}
    }

    OrderCheck(Schema schema, Ordering ordering) {
        this.schema = schema;
        this.ordering = ordering;
        encoder = new KeyEncoder(schema, ordering);
    }

    /** Does the part of {@link #check} that any thread may do. */
    Batch withKeys(Batch batch) {
        return encoder.attach(batch, encoder.encode(batch));
    }

    void check(Batch batch, IntFunction<Position> place) {
        Vector keys = encoder.encode(batch);
        int row = sequence.firstStepBelow(0, keys, 0);
        if (row >= 0) {
            Batch before = row > 0 ? batch : requireNonNull(previous);
            throw breach(
                    SortKeys.describe(schema, ordering),
                    edge(before, row > 0 ? row - 1 : before.size() - 1, null),
                    edge(batch, row, place.apply(row)));
        }
        first = first == null ? edge(batch, 0, place.apply(0)) : first;
        sequence.pass(keys);
        previous = batch;
    }

    PartialCheck ends() {
        return new Ends(
                SortKeys.describe(schema, ordering),
                first,
                previous == null ? null : edge(previous, previous.size() - 1, null));
    }

    private Edge edge(Batch batch, int row, @Nullable Position place) {
        return new Edge(
                encoder.encode(batch.slice(row, row + 1)).getBytes(0),
                TextFormatter.describe(schema, ordering.columns(), batch, row),
                hasDigitsAsText(batch, row),
                place);
    }

    private static RunFailure breach(String claim, Edge before, Edge after) {
        return RunFailure.data(
                after.place,
                "the rows are not sorted by " + claim + " as claimed: " + after.words + " comes after " + before.words
                        + ". Remove sorted-by and add a <sort>, or correct the data."
                        + (after.digitsAsText
                                ? " If a key is a number, give it that type: as text, 10 comes before 9."
                                : ""));
    }

    private boolean hasDigitsAsText(Batch batch, int row) {
        return Arrays.stream(ordering.columns())
                .anyMatch(key -> schema.type(key).isText()
                        && batch.column(key).getString(row).matches("-?[\\d.]+"));
    }
}
