/** The built-in functions, and the calling of an extension's. */
@NullMarked
package dev.tributary.expression.function;

import org.jspecify.annotations.NullMarked;
