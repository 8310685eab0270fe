/**
 * Adds columns from a reference to each row of a stream.
 *
 * <p>A reference with several rows for a key is sorted by {@link Places place}, and {@link Timeline} boils it down to one answer for each place.
 * Those are held in an {@link AnswerTable}, which the workers probe. If the memory budget takes the table away, the rest
 * of the input is sorted, walked beside the answers, and put back in order by {@link SortedProbe}.
 */
@NullMarked
package dev.tributary.component.lookup;

import org.jspecify.annotations.NullMarked;
