/** The types and the {@code (DT_...)} casts of SSIS. */
@NullMarked
package dev.tributary.expression.ssis;

import org.jspecify.annotations.NullMarked;
