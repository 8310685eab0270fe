package dev.tributary.spark;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Spark pulls a task's work through iterators. */
final class Iterators {
    private Iterators() {}

    /** What a supplier gives before its first null. It is asked only when an element is. */
    static <T> Iterator<T> untilNull(Supplier<@Nullable T> supplier) {
        return new Iterator<>() {
            private @Nullable T next;
            private boolean hasEnded;

            @Override
            public boolean hasNext() {
                if (next == null && !hasEnded) {
                    next = supplier.get();
                    hasEnded = next == null;
                }
                return !hasEnded;
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                T taken = requireNonNull(next);
                next = null;
                return taken;
            }
        };
    }
}
