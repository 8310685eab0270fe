package dev.tributary.component.compute;

/** What a condition that is NULL means. */
public enum NullCondition {
    FALSE,
    ERROR;

    static final String DOC = "Whether a NULL condition counts as `false`, or is a row `error` as in SSIS.";
}
