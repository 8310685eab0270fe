package dev.tributary.bench.data;

import dev.tributary.bench.BenchmarkException;
import java.math.BigDecimal;

/** How large the generated files are: a multiple of their standard size, but never more than {@code mostRows}. */
public record Scale(double factor, int mostRows) {
    /** Keeps every row number within an int. */
    private static final int LARGEST = 100;

    /** The sizes at which a workload can run. */
    public enum Size {
        TINY,
        USUAL,
        LARGE
    }

    public Scale {
        if (!(factor > 0 && factor <= LARGEST)) {
            throw new BenchmarkException("The scale must be above 0 and at most %d, not %s.", LARGEST, factor);
        }
    }

    public static Scale of(Size size, double usual) {
        return switch (size) {
            case TINY -> new Scale(1, 10);
            case USUAL -> new Scale(usual, Integer.MAX_VALUE);
            case LARGE -> new Scale(usual * 10, Integer.MAX_VALUE);
        };
    }

    public int rows(int standardRows) {
        return (int) Math.min(mostRows, Math.max(1, Math.round(standardRows * factor)));
    }

    String label() {
        return mostRows < Integer.MAX_VALUE
                ? mostRows + "-rows"
                : BigDecimal.valueOf(factor).stripTrailingZeros().toPlainString();
    }
}
