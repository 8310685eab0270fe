/** The dialect of Microsoft Access. */
@NullMarked
package dev.tributary.jdbc.dialect.access;

import org.jspecify.annotations.NullMarked;
