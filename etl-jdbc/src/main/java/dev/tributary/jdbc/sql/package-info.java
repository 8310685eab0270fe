/** A user's SQL and table names: statements, parameters, and what they may do. */
@NullMarked
package dev.tributary.jdbc.sql;

import org.jspecify.annotations.NullMarked;
