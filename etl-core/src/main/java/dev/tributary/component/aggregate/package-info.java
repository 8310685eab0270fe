/** The aggregate component, and the operator that it shares with assert. {@link Aggregator} chooses the algorithm. */
@NullMarked
package dev.tributary.component.aggregate;

import org.jspecify.annotations.NullMarked;
