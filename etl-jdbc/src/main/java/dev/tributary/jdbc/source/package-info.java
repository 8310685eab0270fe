/** The source that reads a table or a query. */
@NullMarked
package dev.tributary.jdbc.source;

import org.jspecify.annotations.NullMarked;
