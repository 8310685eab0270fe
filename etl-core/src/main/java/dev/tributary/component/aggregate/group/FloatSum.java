package dev.tributary.component.aggregate.group;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.Floats;
import dev.tributary.diagnostic.BadValue;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Sums or averages floats exactly, and rounds once at the end, so that the order of the rows cannot matter.
 *
 * <p>The sum is a few doubles, each of which takes the rounding errors of the one before (Knuth's two-sum). What even
 * the last cannot hold, which takes values some thirty orders of magnitude apart, goes to a BigDecimal.
 */
final class FloatSum extends Accumulator {
    /** A group's words are its count, the sum of its infinities and NaNs, and the parts. */
    private static final int NOT_FINITE = 1;

    private static final int FIRST_PART = 2;
    private static final int WORDS = 5;

    /** No number of values below this can make a part overflow. */
    private static final double HUGE = 0x1p950;

    private static final int BYTES_OF_A_REST = 768;

    private final boolean average;
    private final Map<Integer, BigDecimal> rests = new HashMap<>();

    FloatSum(States states, Measure measure) {
        super(states, WORDS);
        average = measure.kind() == Measure.Kind.AVG;
    }

    @Override
    void add(int[] groups, Vector values, int from, int to) {
        for (int row = from; row < to; row++) {
            if (!values.isNull(row)) {
                states.words[at(groups[row])]++;
                add(groups[row], values.getDouble(row));
            }
        }
    }

    @Override
    void merge(int[] groups, Batch partials, int first) {
        Vector rest = partials.column(first + WORDS);
        for (int row = 0; row < partials.size(); row++) {
            states.words[at(groups[row])] += partials.column(first).getLong(row);
            for (int word = NOT_FINITE; word < WORDS; word++) {
                add(groups[row], partials.column(first + word).getDouble(row));
            }
            if (!rest.isNull(row)) {
                rests.merge(groups[row], new BigDecimal(rest.getString(row)), BigDecimal::add);
            }
        }
    }

    private void add(int group, double value) {
        int at = at(group);
        if (!Double.isFinite(value)) {
            set(at + NOT_FINITE, get(at + NOT_FINITE) + value);
            return;
        }
        double left = value;
        for (int part = at + FIRST_PART; part < at + WORDS && left != 0 && Math.abs(value) < HUGE; part++) {
            double before = get(part);
            double sum = before + left;
            double taken = sum - before;
            set(part, sum);
            left = (before - (sum - taken)) + (left - taken);
        }
        if (left != 0) {
            rests.merge(group, new BigDecimal(left), BigDecimal::add);
        }
    }

    @Override
    void appendResult(int group, VectorBuilder to) throws BadValue {
        int at = at(group);
        long count = states.words[at];
        if (count == 0) {
            to.appendNull();
        } else if (get(at + NOT_FINITE) != 0) {
            to.appendDouble(get(at + NOT_FINITE));
        } else if (get(at + WORDS - 1) == 0 && (rests.isEmpty() || !rests.containsKey(group))) {
            // One addition rounds correctly.
            to.appendDouble((get(at + FIRST_PART) + get(at + FIRST_PART + 1)) / (average ? count : 1));
        } else {
            BigDecimal exact = rests.getOrDefault(group, BigDecimal.ZERO);
            for (int part = FIRST_PART; part < WORDS; part++) {
                exact = exact.add(new BigDecimal(get(at + part)));
            }
            double sum = exact.doubleValue();
            if (Double.isFinite(sum)) {
                to.appendDouble(sum / (average ? count : 1));
            } else {
                BigDecimal divisor = BigDecimal.valueOf(average ? count : 1);
                to.appendDouble(Floats.nearest(exact.divide(divisor, MathContext.DECIMAL128)));
            }
        }
    }

    @Override
    List<Type> partialTypes() {
        return Stream.concat(super.partialTypes().stream(), Stream.of(Type.STRING))
                .toList();
    }

    @Override
    void partials(int[] groups, List<Vector> columns) {
        super.partials(groups, columns);
        VectorBuilder texts = new VectorBuilder(groups.length);
        for (int group : groups) {
            BigDecimal rest = rests.isEmpty() ? null : rests.get(group);
            if (rest == null) {
                texts.appendNull();
            } else {
                texts.appendString(rest.toString());
            }
        }
        columns.add(texts.build());
    }

    @Override
    long extraBytes() {
        return (long) rests.size() * BYTES_OF_A_REST;
    }

    private double get(int word) {
        return Double.longBitsToDouble(states.words[word]);
    }

    private void set(int word, double value) {
        states.words[word] = Double.doubleToRawLongBits(value);
    }
}
