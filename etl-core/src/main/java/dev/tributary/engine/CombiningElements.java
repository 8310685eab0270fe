package dev.tributary.engine;

import java.util.List;

/** The elements that look up, merge and cache rows. */
final class CombiningElements {
    static final List<Class<? extends Record>> ALL = List.of();

    private CombiningElements() {}
}
