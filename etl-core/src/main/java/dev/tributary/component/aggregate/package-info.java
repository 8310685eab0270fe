/** The aggregate component, and the totals that it shares with assert. */
@NullMarked
package dev.tributary.component.aggregate;

import org.jspecify.annotations.NullMarked;
