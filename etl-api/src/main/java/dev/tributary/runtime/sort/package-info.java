/** A stable external sort on encoded keys. */
@NullMarked
package dev.tributary.runtime.sort;

import org.jspecify.annotations.NullMarked;
