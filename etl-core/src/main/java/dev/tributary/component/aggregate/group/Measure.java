package dev.tributary.component.aggregate.group;

import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.diagnostic.Mistake;

/**
 * One total of a group.
 *
 * @param label what a message calls it
 * @param argument the index of the column that it reads, or {@link #ROWS}
 * @param type that column's type
 */
public record Measure(String label, Kind kind, boolean distinct, int argument, Type type, Collation collation) {
    /** The argument of {@code count(*)}. */
    public static final int ROWS = -1;

    private static final int LEAST_SCALE_OF_AN_AVERAGE = 6;

    public enum Kind {
        COUNT,
        SUM,
        AVG,
        MIN,
        MAX
    }

    public Measure {
        if ((kind == Kind.SUM || kind == Kind.AVG) && !type.isNumber()) {
            throw new Mistake(label + " needs a number, but has " + type.withArticle()
                    + ". Declare the column with a number type, or cast it.");
        }
    }

    public Type resultType() {
        return switch (kind) {
            case COUNT -> Type.INT64;
            case MIN, MAX -> type;
            case SUM ->
                type.kind() == Type.Kind.DECIMAL
                        ? Type.decimal(Type.MOST_DIGITS, type.scale())
                        : type.isExactNumber() ? Type.INT64 : type;
            case AVG -> {
                int scale = Math.max(type.scale(), LEAST_SCALE_OF_AN_AVERAGE);
                yield type.isExactNumber()
                        ? Type.decimal(Math.min(Type.MOST_DIGITS, ExactNumbers.wholeDigits(type) + scale), scale)
                        : type;
            }
        };
    }

    public Measure reading(int column) {
        return new Measure(label, kind, distinct, column, type, collation);
    }

    Accumulator accumulator(States states) {
        return switch (kind) {
            case COUNT -> new Count(states);
            case SUM, AVG -> type.isExactNumber() ? new ExactSum(states, this) : new FloatSum(states, this);
            case MIN, MAX -> type.isHeldInBytes() ? new BytesExtreme(states, this) : new LongExtreme(states, this);
        };
    }
}
