/** Turns the outline of a run into HTML and JSON. */
@NullMarked
package dev.tributary.tools.report;

import org.jspecify.annotations.NullMarked;
