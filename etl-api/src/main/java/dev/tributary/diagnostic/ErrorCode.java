package dev.tributary.diagnostic;

/** Why a row was rejected. The names are stable: they appear in the {@code error_code} column. */
public enum ErrorCode {
    /** The value cannot be read as its type. */
    CONVERSION,
    /** The value is beyond the range of its type. */
    OVERFLOW,
    /** The value would have to be cut or rounded. */
    TRUNCATION,
    /** An operator or a function has no result for its arguments, as in a division by zero. */
    INVALID_ARGUMENT,
    /** A required column is NULL. */
    REQUIRED,
    /** The row does not have the shape of the others. */
    MALFORMED_ROW,
    /** The value depends on its writer's country. This always stops the run. */
    AMBIGUOUS,
    /** A zone abbreviation has several meanings. This always stops the run. */
    AMBIGUOUS_ZONE,
    /** A lookup found no row. */
    NO_MATCH,
    /** An earlier row has taken the row's place. */
    DUPLICATE,
    /** The row breaks the rule of an assert. */
    ASSERTION,
    /** A destination would not take the row. */
    REFUSED;

    /** Whether a setting is missing, so that no row is to blame and the run must stop. */
    public boolean isAmbiguity() {
        return this == AMBIGUOUS || this == AMBIGUOUS_ZONE;
    }

    @Override
    public String toString() {
        return Wording.wordOf(this);
    }
}
