/** Presents the figures. */
@NullMarked
package dev.tributary.bench.report;

import org.jspecify.annotations.NullMarked;
