/** Converts each kind of component of a data flow. */
@NullMarked
package dev.tributary.ssis.component;

import org.jspecify.annotations.NullMarked;
