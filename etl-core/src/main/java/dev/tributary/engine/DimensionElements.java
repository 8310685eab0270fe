package dev.tributary.engine;

import java.util.List;

/** The elements that keep dimensions, and that run the user's SQL or Java. */
final class DimensionElements {
    static final List<Class<? extends Record>> ALL = List.of();

    private DimensionElements() {}
}
