/** Delimited text files. */
@NullMarked
package dev.tributary.component.csv;

import org.jspecify.annotations.NullMarked;
