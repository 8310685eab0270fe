package dev.tributary.engine;

import java.util.List;

/** The elements for fixed-width files, XML and OData. */
final class ExchangeElements {
    static final List<Class<? extends Record>> ALL = List.of();

    private ExchangeElements() {}
}
