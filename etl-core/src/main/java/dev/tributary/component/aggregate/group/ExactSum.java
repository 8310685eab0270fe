package dev.tributary.component.aggregate.group;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.value.Values;
import dev.tributary.data.value.WideNumber;
import dev.tributary.diagnostic.BadValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * Sums or averages integers and decimals. The running sum is a word wider than its values, so it cannot overflow on the
 * way, and only the result has to fit.
 */
final class ExactSum extends Accumulator {
    /** A group's words are its count, and then its sum in two's complement from the lowest word up. */
    private static final int LOW = 1;

    private static final int HIGH = 2;
    private static final int TOP = 3;

    private final boolean wide;
    private final boolean average;
    private final int scale;
    private final Type result;

    ExactSum(States states, Measure measure) {
        super(states, 1 + (measure.type().isWideDecimal() ? TOP : HIGH));
        wide = measure.type().isWideDecimal();
        average = measure.kind() == Measure.Kind.AVG;
        scale = measure.type().scale();
        result = measure.resultType();
    }

    @Override
    void add(int[] groups, Vector values, int from, int to) {
        for (int row = from; row < to; row++) {
            if (values.isNull(row)) {
                continue;
            }
            if (wide) {
                long high = Words.getBigEndian(values.bytes(), values.start(row));
                long low = Words.getBigEndian(values.bytes(), values.start(row) + Long.BYTES);
                add(at(groups[row]), 1, low, high, high >> 63);
            } else {
                add(at(groups[row]), 1, values.getLong(row), values.getLong(row) >> 63, 0);
            }
        }
    }

    @Override
    void merge(int[] groups, Batch partials, int first) {
        Vector counts = partials.column(first);
        Vector lows = partials.column(first + LOW);
        Vector highs = partials.column(first + HIGH);
        Vector tops = partials.column(first + (wide ? TOP : HIGH));
        for (int row = 0; row < partials.size(); row++) {
            add(at(groups[row]), counts.getLong(row), lows.getLong(row), highs.getLong(row), tops.getLong(row));
        }
    }

    private void add(int at, long count, long low, long high, long top) {
        long[] words = states.words;
        long newLow = words[at + LOW] + low;
        long newHigh = words[at + HIGH] + high + carry(words[at + LOW], low, newLow);
        if (wide) {
            words[at + TOP] += top + carry(words[at + HIGH], high, newHigh);
        }
        words[at] += count;
        words[at + LOW] = newLow;
        words[at + HIGH] = newHigh;
    }

    private static long carry(long first, long second, long sum) {
        return ((first & second) | ((first | second) & ~sum)) >>> 63;
    }

    @Override
    void appendResult(int group, VectorBuilder to) throws BadValue {
        int at = at(group);
        long count = states.words[at];
        if (count == 0) {
            to.appendNull();
        } else if (!tryAppend(at, to)) {
            BigDecimal sum = new BigDecimal(unscaledSum(at), scale);
            Values.append(
                    result,
                    average ? sum.divide(BigDecimal.valueOf(count), result.scale(), RoundingMode.HALF_UP) : sum,
                    to);
        }
    }

    private boolean tryAppend(int at, VectorBuilder to) {
        long high = states.words[at + HIGH];
        if (wide && states.words[at + TOP] != high >> 63) {
            return false;
        }
        WideNumber sum = new WideNumber().set(high, states.words[at + LOW]);
        return (average ? sum.shift(result.scale() - scale).divide(states.words[at], RoundingMode.HALF_UP) : sum)
                .tryAppend(result, to);
    }

    private BigInteger unscaledSum(int at) {
        int last = wide ? TOP : HIGH;
        byte[] bytes = new byte[last * Long.BYTES];
        for (int word = LOW; word <= last; word++) {
            Words.putBigEndian(bytes, (last - word) * Long.BYTES, states.words[at + word]);
        }
        return new BigInteger(bytes);
    }
}
