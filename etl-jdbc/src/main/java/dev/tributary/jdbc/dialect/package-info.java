/** What differs between databases, with the standard's behaviour as the default. */
@NullMarked
package dev.tributary.jdbc.dialect;

import org.jspecify.annotations.NullMarked;
