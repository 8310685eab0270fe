/** The jobs that are timed. */
@NullMarked
package dev.tributary.bench.workload;

import org.jspecify.annotations.NullMarked;
