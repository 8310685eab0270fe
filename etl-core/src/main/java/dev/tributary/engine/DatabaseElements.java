package dev.tributary.engine;

import java.util.List;

/** The elements that read and write databases. */
final class DatabaseElements {
    static final List<Class<? extends Record>> ALL = List.of();

    private DatabaseElements() {}
}
