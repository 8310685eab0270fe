/** The dialect of Apache Derby. */
@NullMarked
package dev.tributary.jdbc.dialect.derby;

import org.jspecify.annotations.NullMarked;
