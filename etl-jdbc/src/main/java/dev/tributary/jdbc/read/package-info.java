/** Results, as batches of our types. */
@NullMarked
package dev.tributary.jdbc.read;

import org.jspecify.annotations.NullMarked;
