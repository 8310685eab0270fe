package dev.tributary.tools.test.rows;

/** Whether the order of expected rows matters. */
public enum RowOrder {
    EXACT,
    ANY
}
