/** A table or a query as a lookup's reference. */
@NullMarked
package dev.tributary.jdbc.lookup;

import org.jspecify.annotations.NullMarked;
