package dev.tributary.dialect;

/** What a database or its driver does that cannot be assumed of all. Results rest on these, so state only what is sure. */
public enum Feature {
    /** A connection reads committed rows without waiting while another one writes them. */
    READS_PAST_WRITERS,
    /** Every transaction reads one moment. */
    ALWAYS_SNAPSHOT,
    /** CREATE, DROP and the like are part of a transaction, instead of committing it. */
    TRANSACTIONAL_DDL,
    RELEASES_SAVEPOINTS,
    /** A savepoint cannot be released, but the next of the same name replaces it. */
    REPLACES_SAVEPOINTS,
    /** The driver would hold the rest of a result in memory, or refuse, when its connection is used for another. */
    ONE_OPEN_RESULT,
    /** A call gives only one result or count. */
    ONE_RESULT_PER_CALL,

    /** A CHAR(n) equals its text without the padding. */
    IGNORES_PADDING,
    /** There is no type for instants, so a timestamptz is kept as a timestamp in UTC. */
    NO_ZONED_TYPE,
    /** The driver takes a {@link java.util.UUID}. */
    UUID_OBJECTS,
    /** ORDER BY sorts exact numbers, dates and times by value, with NULL lowest. */
    NULLS_SORT_LOW,
    /** It does so if it is told NULLS FIRST or NULLS LAST. */
    NULLS_FIRST_CLAUSE,
    /** It uses no index for a condition such as {@code a >= ? OR a IS NULL}. */
    SCANS_FOR_OR,

    /** A backslash in quotes escapes the next character. */
    BACKSLASH_ESCAPES,
    /** It does so only after an E, as in E'it\'s'. */
    ESCAPE_STRINGS,
    /** $$text$$ and $tag$text$tag$. */
    DOLLAR_QUOTES,
    /** [name]. */
    BRACKETS,
    NESTED_COMMENTS,
    /** # begins a comment, -- does so only before a space, and a comment that begins with ! is run. */
    MYSQL_COMMENTS,
    /** // begins a comment. */
    SLASH_COMMENTS,
    /** ? is an operator, which the driver wants doubled. */
    QUESTION_OPERATORS,
    /** Only a line that says GO ends a statement. */
    GO_SEPARATOR,
    /** The driver drops all but the first statement, so they are always split. A trigger's ends at END. */
    ONE_STATEMENT_PER_CALL
}
