/** Folds rows into one for each key, in key order and within the memory budget. It knows nothing of expressions. */
@NullMarked
package dev.tributary.component.aggregate.fold;

import org.jspecify.annotations.NullMarked;
