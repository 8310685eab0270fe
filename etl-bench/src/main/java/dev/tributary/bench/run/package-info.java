/** Times processes, and presents the figures. */
@NullMarked
package dev.tributary.bench.run;

import org.jspecify.annotations.NullMarked;
