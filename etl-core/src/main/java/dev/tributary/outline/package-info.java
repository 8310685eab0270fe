/** The tree of a package's tasks, with what became of each. */
@NullMarked
package dev.tributary.outline;

import org.jspecify.annotations.NullMarked;
