/** Writes a starting package from files or tables. */
@NullMarked
package dev.tributary.tools.init;

import org.jspecify.annotations.NullMarked;
