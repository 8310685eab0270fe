/** The format of a test, what it puts in the place of the world, and what it checks. */
@NullMarked
package dev.tributary.engine.trial;

import org.jspecify.annotations.NullMarked;
