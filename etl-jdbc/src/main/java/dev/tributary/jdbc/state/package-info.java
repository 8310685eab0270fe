/** The table {@code tributary_state}: its shape, and the SQL that reads and writes it. */
@NullMarked
package dev.tributary.jdbc.state;

import org.jspecify.annotations.NullMarked;
