/** Finds where the table is in a file, a sheet or an XML document. */
@NullMarked
package dev.tributary.tools.init.layout;

import org.jspecify.annotations.NullMarked;
