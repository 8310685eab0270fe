/** Incremental reading by a column that grows: from where to read, and which of the rows read are new. */
@NullMarked
package dev.tributary.state.cursor;

import org.jspecify.annotations.NullMarked;
