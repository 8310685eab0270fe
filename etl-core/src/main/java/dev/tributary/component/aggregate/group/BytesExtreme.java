package dev.tributary.component.aggregate.group;

import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The least or greatest of values that are held as bytes. Of those that a collation finds equal, the first wins.
 *
 * <p>Values are compared by their forms: the value itself, or what the collation makes of it. Most rows lose on the
 * first word of that, which lies with the group's other totals.
 */
final class BytesExtreme extends Accumulator {
    /** A group's words are the first of its form, the spans of the form and the value, and the room at the form. */
    private static final int FORM = 1;

    private static final int VALUE = 2;
    private static final int ROOM = 3;

    private final Type type;
    private final UnaryOperator<Vector> comparable;
    private final boolean formIsValue;
    private final long signBit;
    private final int better;
    private byte[] kept = new byte[Words.PADDING];
    private int keptEnd;

    BytesExtreme(States states, Measure measure) {
        super(states, 1 + ROOM);
        type = measure.type();
        Collation collation = type.isText() ? measure.collation() : Collation.BINARY;
        comparable = collation.comparable();
        formIsValue = collation.equals(Collation.BINARY);
        signBit = type.isWideDecimal() ? 0 : Long.MIN_VALUE;
        better = measure.kind() == Measure.Kind.MAX ? 1 : -1;
    }

    @Override
    void add(int[] groups, Vector values, int from, int to) {
        Vector some = values.slice(from, to);
        Vector forms = comparable.apply(some);
        for (int row = 0; row < some.size(); row++) {
            int at = at(groups[from + row]);
            if (!some.isNull(row) && (states.words[at + ROOM] == 0 || compare(forms, row, at) == better)) {
                keep(at, forms, some, row);
            }
        }
    }

    private int compare(Vector forms, int row, int at) {
        long first = firstWord(forms, row);
        return first != states.words[at]
                ? Long.compare(first, states.words[at])
                : Integer.signum(Words.compare(forms.bytes(), forms.getLong(row), kept, states.words[at + FORM]));
    }

    /** Filled up with zeros, as a signed number of the same order. */
    private long firstWord(Vector forms, int row) {
        long word = Words.get(forms.bytes(), forms.start(row));
        return Long.reverseBytes(forms.length(row) < Long.BYTES ? word & Words.mask(forms.length(row)) : word)
                ^ signBit;
    }

    /** A group that outgrows its room gets twice as much, so what is left behind is never more than what is used. */
    private void keep(int at, Vector forms, Vector values, int row) {
        long[] words = states.words;
        int valueOffset = formIsValue ? 0 : forms.length(row);
        int length = valueOffset + values.length(row);
        int start = Vector.startOf(words[at + FORM]);
        if (length >= words[at + ROOM]) {
            words[at + ROOM] = Math.max(length + 1, 2 * words[at + ROOM]);
            start = reserve((int) words[at + ROOM]);
        }
        if (!formIsValue) {
            System.arraycopy(forms.bytes(), forms.start(row), kept, start, valueOffset);
        }
        System.arraycopy(values.bytes(), values.start(row), kept, start + valueOffset, values.length(row));
        words[at] = firstWord(forms, row);
        words[at + FORM] = Vector.span(start, forms.length(row));
        words[at + VALUE] = Vector.span(start + valueOffset, values.length(row));
    }

    private int reserve(int length) {
        keptEnd += length;
        if (keptEnd > kept.length - Words.PADDING) {
            kept = Arrays.copyOf(kept, keptEnd + keptEnd / 2 + Words.PADDING);
        }
        return keptEnd - length;
    }

    @Override
    void merge(int[] groups, Batch partials, int first) {
        add(groups, partials.column(first), 0, partials.size());
    }

    @Override
    void appendResult(int group, VectorBuilder to) {
        long span = states.words[at(group) + VALUE];
        if (states.words[at(group) + ROOM] == 0) {
            to.appendNull();
        } else {
            to.appendPadded(kept, Vector.startOf(span), Vector.lengthOf(span));
        }
    }

    @Override
    List<Type> partialTypes() {
        return List.of(type);
    }

    @Override
    void partials(int[] groups, List<Vector> columns) {
        VectorBuilder values = new VectorBuilder(groups.length);
        for (int group : groups) {
            appendResult(group, values);
        }
        columns.add(values.build());
    }

    @Override
    void partialsOfEach(int[] ownGroups, Vector values, List<Vector> columns) {
        columns.add(values);
    }

    @Override
    long extraBytes() {
        return kept.length;
    }
}
