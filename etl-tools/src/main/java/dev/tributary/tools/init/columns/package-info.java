/** Chooses the encoding of a file's text, and the types of its columns. */
@NullMarked
package dev.tributary.tools.init.columns;

import org.jspecify.annotations.NullMarked;
