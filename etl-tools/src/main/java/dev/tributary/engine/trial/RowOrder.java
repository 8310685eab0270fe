package dev.tributary.engine.trial;

/** Whether the order of expected rows matters. */
public enum RowOrder {
    EXACT,
    ANY
}
