/** The elements of a package's control flow. */
@NullMarked
package dev.tributary.task;

import org.jspecify.annotations.NullMarked;
