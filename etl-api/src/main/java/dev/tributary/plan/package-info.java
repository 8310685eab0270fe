/** The interfaces that elements implement, and what they can ask while they are bound. */
@NullMarked
package dev.tributary.plan;

import org.jspecify.annotations.NullMarked;
