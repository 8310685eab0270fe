/** Groups in memory, the tables that find them, and the accumulators that total them. It knows nothing of expressions. */
@NullMarked
package dev.tributary.component.aggregate.group;

import org.jspecify.annotations.NullMarked;
