/** Runs a graph of operators: the driver, workers and the memory budget. */
@NullMarked
package dev.tributary.runtime;

import org.jspecify.annotations.NullMarked;
