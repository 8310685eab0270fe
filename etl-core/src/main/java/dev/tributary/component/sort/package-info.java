/** The sort component. */
@NullMarked
package dev.tributary.component.sort;

import org.jspecify.annotations.NullMarked;
