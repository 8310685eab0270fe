/** The destination and the command, and how they find the rows that a database refuses. */
@NullMarked
package dev.tributary.jdbc.write;

import org.jspecify.annotations.NullMarked;
