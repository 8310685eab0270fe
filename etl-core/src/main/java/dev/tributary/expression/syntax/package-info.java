/** The text of an expression, to a syntax tree. */
@NullMarked
package dev.tributary.expression.syntax;

import org.jspecify.annotations.NullMarked;
