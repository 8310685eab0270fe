package dev.tributary.component.join;

import dev.tributary.data.Batch;
import dev.tributary.data.Ordering;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.KeySequence;
import dev.tributary.data.key.Keys;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Port;
import dev.tributary.runtime.OperatorContext;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One input of a join or a compare: its current batch, that batch's keys, and the next row to deal with. */
public final class JoinSide {
    private static final Vector NO_KEYS = Vector.allNull(0);

    Batch batch;
    Vector keys = NO_KEYS;
    int row;

    private final OperatorContext context;
    private final int input;
    private final Port port;
    private final Ordering order;
    private final KeyEncoder encoder;
    private final boolean nullsEqual;
    private final @Nullable String ifRepeated;
    private final KeySequence sequence = new KeySequence();
    private boolean @Nullable [] matchesNothing;

    JoinSide(
            OperatorContext context,
            int input,
            Port port,
            Ordering order,
            List<Type> keyTypes,
            boolean nullsEqual,
            @Nullable String ifRepeated) {
        this.context = context;
        this.input = input;
        this.port = port;
        this.order = order;
        this.nullsEqual = nullsEqual;
        this.ifRepeated = ifRepeated;
        if (ifRepeated != null) {
            context.trace(input);
        }
        encoder = new KeyEncoder(port.schema(), order, keyTypes);
        batch = new Batch(0, Collections.nCopies(port.schema().size(), NO_KEYS).toArray(Vector[]::new));
    }

    List<Type> types() {
        return port.schema().types();
    }

    public Batch batch() {
        return batch;
    }

    /** Compares the keys of the two current rows. */
    public int compareKeys(JoinSide other) {
        return Keys.compare(keys, row, other.keys, other.row);
    }

    /** Moves past the current row, and returns its index. */
    public int takeRow() {
        return row++;
    }

    public boolean hasRow() {
        return row < batch.size();
    }

    /** Moves on to the next batch if this one is used up. False at the end of the input. */
    public boolean load() {
        if (hasRow()) {
            return true;
        }
        Batch next = context.pull(input);
        if (next == null) {
            return false;
        }
        batch = next;
        keys = encoder.encode(next);
        matchesNothing = nullsEqual ? null : encoder.nullKeys(next);
        row = 0;
        checkKeys();
        return true;
    }

    /** Whether the current row's key has a NULL that keeps it from matching. */
    boolean matchesNothing() {
        return matchesNothing != null && matchesNothing[row];
    }

    /** Validation has proved the order of our own components. This holds one from an extension to its word, too. */
    private void checkKeys() {
        int least = ifRepeated != null ? 1 : 0;
        for (int at = sequence.firstStepBelow(least, keys, 0);
                at >= 0;
                at = sequence.firstStepBelow(least, keys, at + 1)) {
            boolean repeated = sequence.step(keys, at) == 0;
            if (!repeated || matchesNothing == null || !matchesNothing[at]) {
                String key = TextFormatter.describe(port.schema(), order.columns(), batch, at);
                throw RunFailure.data(
                        null,
                        repeated
                                ? "\"" + port.name() + "\" has more than one row with " + key + ifRepeated
                                        + batch.whence(port.schema(), at)
                                : "\"" + port.name() + "\" is out of order at " + key + ". Add " + port.sortFor(order)
                                        + ".");
            }
        }
        sequence.pass(keys);
    }
}
