/** Puts the rows of several streams into one. */
@NullMarked
package dev.tributary.component.merge;

import org.jspecify.annotations.NullMarked;
