/** Types, column batches, orderings and keys. */
@NullMarked
package dev.tributary.data;

import org.jspecify.annotations.NullMarked;
