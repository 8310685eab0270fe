package dev.tributary.bench.data;

import dev.tributary.bench.BenchmarkException;
import java.math.BigDecimal;

/** How large the generated files are: a multiple of their standard size, but never more than {@code mostRows}. */
public record Scale(double factor, int mostRows) {
    public static final Scale TEN_ROWS = new Scale(1, 10);

    /** Keeps every row number within an int. */
    private static final int LARGEST = 100;

    public Scale {
        if (!(factor > 0 && factor <= LARGEST)) {
            throw new BenchmarkException("The scale must be above 0 and at most " + LARGEST + ", not " + factor + ".");
        }
    }

    public Scale(double factor) {
        this(factor, Integer.MAX_VALUE);
    }

    int of(int standardRows) {
        return (int) Math.min(mostRows, Math.max(1, Math.round(standardRows * factor)));
    }

    String label() {
        return mostRows < Integer.MAX_VALUE
                ? mostRows + "-rows"
                : BigDecimal.valueOf(factor).stripTrailingZeros().toPlainString();
    }
}
