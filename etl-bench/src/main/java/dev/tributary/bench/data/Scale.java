package dev.tributary.bench.data;

import dev.tributary.bench.BenchmarkException;
import java.math.BigDecimal;

/** How large the generated files are, as a multiple of their standard size. */
public record Scale(double factor) {
    /** Keeps every row number within an int. */
    private static final int LARGEST = 100;

    public Scale {
        if (!(factor > 0 && factor <= LARGEST)) {
            throw new BenchmarkException("--scale must be above 0 and at most " + LARGEST + ", not " + factor + ".");
        }
    }

    int of(int standardRows) {
        return (int) Math.max(1, Math.round(standardRows * factor));
    }

    String label() {
        return BigDecimal.valueOf(factor).stripTrailingZeros().toPlainString();
    }
}
