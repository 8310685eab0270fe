package dev.tributary.component.lookup;

/** How much of a table or a query a lookup reads and keeps. It never changes the answer. */
public enum CacheMode {
    FULL,
    PARTIAL,
    NONE
}
