/** How values are spelled as the fields of a delimited file: quotes, escapes, formatting, and copying what is spelled right. */
@NullMarked
package dev.tributary.component.csv.spelling;

import org.jspecify.annotations.NullMarked;
