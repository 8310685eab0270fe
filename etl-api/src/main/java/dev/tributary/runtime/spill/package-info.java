/** Rows packed side by side, in memory and on disk. */
@NullMarked
package dev.tributary.runtime.spill;

import org.jspecify.annotations.NullMarked;
