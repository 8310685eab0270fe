package dev.tributary.runtime.sort;

import dev.tributary.runtime.spill.RowBlock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sorted rows, a block at a time. The key is each row's first value. */
interface SortedRun {
    /** The next block, or null at the end. Only the driver asks, but any thread may do the loading. */
    @Nullable
    Loader next();

    record Loader(int length, Supplier<RowBlock> block) {}
}
