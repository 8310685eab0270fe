package dev.tributary.engine;

import dev.tributary.component.compute.Convert;
import dev.tributary.component.compute.Derive;
import dev.tributary.component.compute.Filter;
import dev.tributary.component.compute.Split;
import java.util.List;

/** The elements that compute with expressions. */
final class ExpressionElements {
    static final List<Class<? extends Record>> ALL = List.of(Derive.class, Convert.class, Filter.class, Split.class);

    private ExpressionElements() {}
}
