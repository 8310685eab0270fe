/** The functions that an extension adds to the expression language. */
@NullMarked
package dev.tributary.function;

import org.jspecify.annotations.NullMarked;
