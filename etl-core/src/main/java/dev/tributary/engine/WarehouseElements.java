package dev.tributary.engine;

import java.util.List;

/** The elements that aggregate, reshape and reconcile rows. */
final class WarehouseElements {
    static final List<Class<? extends Record>> ALL = List.of();

    private WarehouseElements() {}
}
