/** Starts and times processes. */
@NullMarked
package dev.tributary.bench.run;

import org.jspecify.annotations.NullMarked;
