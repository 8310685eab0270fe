/** Slowly changing dimensions. */
@NullMarked
package dev.tributary.component.scd;

import org.jspecify.annotations.NullMarked;
