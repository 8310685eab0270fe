/** Checks that two programs wrote the same result. */
@NullMarked
package dev.tributary.bench.verify;

import org.jspecify.annotations.NullMarked;
