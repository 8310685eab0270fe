/** The source and the destination for databases. */
@NullMarked
package dev.tributary.component.jdbc;

import org.jspecify.annotations.NullMarked;
