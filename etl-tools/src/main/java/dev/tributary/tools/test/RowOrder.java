package dev.tributary.tools.test;

/** Whether the order of expected rows matters. */
public enum RowOrder {
    EXACT,
    ANY
}
