/** Reads the files of SSIS, and knows its codes for types, locales and encodings. */
@NullMarked
package dev.tributary.ssis.dtsx;

import org.jspecify.annotations.NullMarked;
