package dev.tributary.connection.jdbc;

/** What the quotes and comments of one database's SQL are, beyond those of the standard. */
enum SqlSyntax {
    BACKSLASH_ESCAPES,
    /** E'it\'s'. */
    ESCAPE_STRINGS,
    DOLLAR_QUOTES,
    BRACKETS,
    NESTED_COMMENTS,
    /** # begins a comment, -- does so only before a space, and a comment that begins with ! is run. */
    MYSQL_COMMENTS,
    SLASH_COMMENTS,
    /** ? is an operator, which the driver wants doubled. */
    QUESTION_OPERATORS,
    /** Only a line that says GO ends a statement. */
    GO,
    /** The driver drops all but the first statement, so they are always split. A trigger's ends at END. */
    ONE_AT_A_TIME
}
