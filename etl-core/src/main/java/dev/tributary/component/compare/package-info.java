/** The compare component. */
@NullMarked
package dev.tributary.component.compare;

import org.jspecify.annotations.NullMarked;
