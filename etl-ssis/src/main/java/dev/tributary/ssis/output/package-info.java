/** The XML that is written. */
@NullMarked
package dev.tributary.ssis.output;

import org.jspecify.annotations.NullMarked;
