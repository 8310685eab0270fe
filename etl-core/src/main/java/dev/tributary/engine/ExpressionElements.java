package dev.tributary.engine;

import java.util.List;

/** The elements that compute with expressions. */
final class ExpressionElements {
    static final List<Class<? extends Record>> ALL = List.of();

    private ExpressionElements() {}
}
