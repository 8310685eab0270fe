/** Values to text and back, for every source, cast and destination. */
@NullMarked
package dev.tributary.data.text;

import org.jspecify.annotations.NullMarked;
