/** A step of the build, which is left out of the jar. */
@NullMarked
package dev.tributary.cli.repack;

import org.jspecify.annotations.NullMarked;
