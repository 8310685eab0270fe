/** The typing rules: operands, implicit conversions, casts and operators. */
@NullMarked
package dev.tributary.expression.check;

import org.jspecify.annotations.NullMarked;
