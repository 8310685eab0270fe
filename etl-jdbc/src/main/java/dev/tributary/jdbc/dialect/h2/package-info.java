/** The dialect of H2. */
@NullMarked
package dev.tributary.jdbc.dialect.h2;

import org.jspecify.annotations.NullMarked;
