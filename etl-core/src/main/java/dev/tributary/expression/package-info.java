/** The expression language. A {@link dev.tributary.expression.Formula} is one as it was written, ready to be bound. */
@NullMarked
package dev.tributary.expression;

import org.jspecify.annotations.NullMarked;
