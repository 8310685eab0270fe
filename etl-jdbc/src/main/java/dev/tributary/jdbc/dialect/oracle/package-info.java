/** The dialect of Oracle. */
@NullMarked
package dev.tributary.jdbc.dialect.oracle;

import org.jspecify.annotations.NullMarked;
