/** Generates the input files, the same every time. */
@NullMarked
package dev.tributary.bench.data;

import org.jspecify.annotations.NullMarked;
