/** Slowly changing dimensions. */
@NullMarked
package dev.tributary.jdbc.scd;

import org.jspecify.annotations.NullMarked;
