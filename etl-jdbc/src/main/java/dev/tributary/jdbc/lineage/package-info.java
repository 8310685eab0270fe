/** The names by which a lineage catalogue knows tables. */
@NullMarked
package dev.tributary.jdbc.lineage;

import org.jspecify.annotations.NullMarked;
