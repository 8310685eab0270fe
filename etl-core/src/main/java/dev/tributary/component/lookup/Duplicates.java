package dev.tributary.component.lookup;

/** What to do when reference rows with one key differ in the added columns. */
public enum Duplicates {
    FAIL,
    FIRST,
    LAST
}
