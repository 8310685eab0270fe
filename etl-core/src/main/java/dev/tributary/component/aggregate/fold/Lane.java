package dev.tributary.component.aggregate.fold;

import dev.tributary.data.Batch;
import org.jspecify.annotations.Nullable;

/** Takes rows in any order, and then gives one for each group, in key order. */
interface Lane extends AutoCloseable {
    void add(Keyed rows);

    /** The next groups, which may be none; null at the end. No more rows may be added. */
    @Nullable
    Batch next();

    @Override
    void close();
}
