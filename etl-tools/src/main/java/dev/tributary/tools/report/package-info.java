/** Turns the outline of a run into HTML and JSON. Every run may pay for it, and loops start faster than lambdas. */
@NullMarked
package dev.tributary.tools.report;

import org.jspecify.annotations.NullMarked;
