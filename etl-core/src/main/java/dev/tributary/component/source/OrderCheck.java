package dev.tributary.component.source;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.KeyEncoder;
import dev.tributary.data.KeySequence;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.SortKeys;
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
            throw RunFailure.data(
                    place.apply(row),
                    "the rows are not sorted by " + SortKeys.describe(schema, ordering) + " as claimed: "
                            + TextFormatter.describe(schema, ordering.columns(), batch, row) + " comes after "
                            + TextFormatter.describe(
                                    schema, ordering.columns(), before, row > 0 ? row - 1 : before.size() - 1)
                            + ". Remove sorted-by and add a <sort>, or correct the data."
                            + (hasDigitsAsText(batch, row)
                                    ? " If a key is a number, give it that type: as text, 10 comes before 9."
                                    : ""));
        }
        sequence.pass(keys);
        previous = batch;
    }

    private boolean hasDigitsAsText(Batch batch, int row) {
        return Arrays.stream(ordering.columns())
                .anyMatch(key -> schema.type(key).isText()
                        && batch.column(key).getString(row).matches("-?[\\d.]+"));
    }
}
