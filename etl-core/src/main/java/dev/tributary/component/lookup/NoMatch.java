package dev.tributary.component.lookup;

/** What becomes of a row that matches nothing. */
public enum NoMatch {
    FAIL,
    IGNORE,
    REDIRECT,
    ERROR
}
