/** The dialect of SQLite. */
@NullMarked
package dev.tributary.jdbc.dialect.sqlite;

import org.jspecify.annotations.NullMarked;
