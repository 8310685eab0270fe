/**
 * The expression language. {@link dev.tributary.expression.Formula} is an expression as it was written, and binding it
 * gives an {@link dev.tributary.expression.Expression}, which is evaluated over batches.
 */
@NullMarked
package dev.tributary.expression;

import org.jspecify.annotations.NullMarked;
