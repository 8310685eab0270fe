/** Which tables are replicated, and what their targets must look like. Nothing here writes. */
@NullMarked
package dev.tributary.jdbc.replicate.plan;

import org.jspecify.annotations.NullMarked;
