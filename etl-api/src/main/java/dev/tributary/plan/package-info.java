/** The interfaces that elements implement, and the binding of a data flow into a checked graph. */
@NullMarked
package dev.tributary.plan;

import org.jspecify.annotations.NullMarked;
