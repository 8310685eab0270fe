/** Runs a graph of operators, and counts what they do. */
@NullMarked
package dev.tributary.driver;

import org.jspecify.annotations.NullMarked;
