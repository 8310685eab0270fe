/** Data flows and their components. */
@NullMarked
package dev.tributary.ssis.flow;

import org.jspecify.annotations.NullMarked;
