/** A step of the build, which is left out of the jar. */
@NullMarked
package dev.tributary.prelink;

import org.jspecify.annotations.NullMarked;
