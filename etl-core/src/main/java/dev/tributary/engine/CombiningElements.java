package dev.tributary.engine;

import dev.tributary.component.cache.CacheDestination;
import dev.tributary.component.cache.CacheSource;
import dev.tributary.component.lookup.Lookup;
import dev.tributary.component.merge.Merge;
import dev.tributary.component.merge.UnionAll;
import java.util.List;

/** The elements that look up, merge and cache rows. */
final class CombiningElements {
    static final List<Class<? extends Record>> ALL =
            List.of(Lookup.class, Merge.class, UnionAll.class, CacheSource.class, CacheDestination.class);

    private CombiningElements() {}
}
