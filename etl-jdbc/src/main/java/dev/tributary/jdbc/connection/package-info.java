/** The element that says how to reach a database, and the choice of its dialect. */
@NullMarked
package dev.tributary.jdbc.connection;

import org.jspecify.annotations.NullMarked;
