/** The dialect of PostgreSQL. */
@NullMarked
package dev.tributary.jdbc.dialect.postgresql;

import org.jspecify.annotations.NullMarked;
