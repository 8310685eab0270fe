/** Key columns as bytes that sort, compare and hash as the values do. */
@NullMarked
package dev.tributary.data.key;

import org.jspecify.annotations.NullMarked;
