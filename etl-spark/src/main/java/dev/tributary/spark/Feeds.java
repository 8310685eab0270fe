package dev.tributary.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one task works on: a split of its source if it has one, and the blocks of each inlet. It never leaves the task. */
record Feeds(@Nullable Serializable split, List<Iterator<Block>> inlets) {
    Feeds plus(Iterator<Block> inlet) {
        List<Iterator<Block>> more = new ArrayList<>(inlets);
        more.add(inlet);
        return new Feeds(split, more);
    }
}
