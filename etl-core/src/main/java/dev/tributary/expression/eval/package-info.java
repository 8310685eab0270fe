/** Checked expressions, and their evaluation a column at a time. */
@NullMarked
package dev.tributary.expression.eval;

import org.jspecify.annotations.NullMarked;
