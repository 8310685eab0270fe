/** Fixed-width and ragged-right text files. */
@NullMarked
package dev.tributary.component.fixed;

import org.jspecify.annotations.NullMarked;
